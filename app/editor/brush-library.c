#include "editor/brush-library.h"

#include "base/error.h"
#include "paint/preset-file.h"

#include <glib/gi18n.h>

struct _PbBrushLibrary
{
  GObject parent_instance;

  GArray *presets;
  gboolean wanted; /* the rest has been asked for */
  AnimPreset deleted;
  GQueue requests; /* the first is being served */
};

G_DEFINE_FINAL_TYPE (PbBrushLibrary, pb_brush_library, G_TYPE_OBJECT)

static guint changed_signal, skipped_signal;

typedef struct Request Request;

/* Runs on another thread. It may change the request, which has its own copy of the library's state. */
typedef gboolean (*Work) (Request *request, GError **error);

struct Request
{
  Work work;
  char *text;
  AnimPreset preset;
  GWeakRef owner;
  PbPresetFunc func;

  GArray *presets;
  AnimPreset deleted;
  GPtrArray *problems;
};

static void
pb_brush_library_class_init (PbBrushLibraryClass *class)
{
  changed_signal =
      g_signal_new ("changed", PB_TYPE_BRUSH_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  skipped_signal = g_signal_new ("skipped", PB_TYPE_BRUSH_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
pb_brush_library_init (PbBrushLibrary *self)
{
  self->presets = g_array_new (FALSE, FALSE, sizeof (AnimPreset));
  anim_presets_add_built_in (self->presets);
}

PbBrushLibrary *
pb_brush_library_get (void)
{
  static PbBrushLibrary *library;

  if (!library)
    library = g_object_new (PB_TYPE_BRUSH_LIBRARY, NULL);
  return library;
}

const GArray *
pb_brush_library_get_presets (void)
{
  return pb_brush_library_get ()->presets;
}

static AnimPreset *
lookup (GArray *presets, const char *id)
{
  for (guint i = 0; i < presets->len; i++)
    if (g_str_equal (g_array_index (presets, AnimPreset, i).id, id))
      return &g_array_index (presets, AnimPreset, i);
  return NULL;
}

const AnimPreset *
pb_brush_library_lookup (const char *id)
{
  return lookup (pb_brush_library_get ()->presets, id);
}

char *
pb_brush_library_dup_title (const AnimPreset *preset)
{
  const GArray *presets = pb_brush_library_get_presets ();

  for (guint i = 0; (preset->set || anim_preset_is_own (preset)) && i < presets->len; i++)
    {
      const AnimPreset *other = &g_array_index (presets, AnimPreset, i);

      if (!g_str_equal (other->id, preset->id) && g_ascii_strcasecmp (other->name, preset->name) == 0)
        return g_strdup_printf (_ ("%s (%s)"), preset->name, preset->set ? preset->set : _ ("Your own"));
    }
  return g_strdup (preset->name);
}

static void serve_next (PbBrushLibrary *self);

static void
serve (GTask *task, gpointer library, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;

  if (request->work (request, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->text);
  g_weak_ref_clear (&request->owner);
  g_array_unref (request->presets);
  g_ptr_array_unref (request->problems);
  g_free (request);
}

static gboolean
same_presets (const GArray *a, const GArray *b)
{
  return a->len == b->len && memcmp (a->data, b->data, a->len * sizeof (AnimPreset)) == 0;
}

static void
on_served (GObject *library, GAsyncResult *result, gpointer unused)
{
  PbBrushLibrary *self = PB_BRUSH_LIBRARY (library);
  Request *request = g_queue_peek_head (&self->requests);
  g_autoptr (GObject) owner = g_weak_ref_get (&request->owner);
  g_autoptr (GError) error = NULL;

  self->deleted = request->deleted;
  if (g_task_propagate_boolean (G_TASK (result), &error) && !same_presets (self->presets, request->presets))
    {
      g_array_unref (self->presets);
      self->presets = g_array_ref (request->presets);
      g_signal_emit (self, changed_signal, 0);
    }
  if (request->problems->len > 0)
    g_signal_emit (self, skipped_signal, 0, request->problems->pdata[0]);
  if (owner)
    request->func (owner, error ? NULL : &request->preset, error);
  g_queue_pop_head (&self->requests);
  serve_next (self);
  g_application_release (g_application_get_default ());
}

static void
serve_next (PbBrushLibrary *self)
{
  Request *request = g_queue_peek_head (&self->requests);

  if (!request)
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_served, NULL);

  request->presets = g_array_copy (self->presets);
  request->deleted = self->deleted;
  request->problems = g_ptr_array_new_with_free_func (g_free);
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, serve);
}

/* The program does not quit before a brush is on the disk. */
static void
enqueue (Request request, gpointer owner)
{
  PbBrushLibrary *self = pb_brush_library_get ();
  Request *kept = g_memdup2 (&request, sizeof request);

  g_weak_ref_init (&kept->owner, owner);
  g_application_hold (g_application_get_default ());
  g_queue_push_tail (&self->requests, kept);
  if (self->requests.length == 1)
    serve_next (self);
}

static gboolean
load (Request *request, GError **error)
{
  anim_presets_add_own (request->presets, request->problems);
  anim_presets_add_mypaint (request->presets, request->problems);
  return TRUE;
}

void
pb_brush_library_load (void)
{
  if (!pb_brush_library_get ()->wanted)
    enqueue ((Request){ load }, NULL);
  pb_brush_library_get ()->wanted = TRUE;
}

static void
enqueue_after_loading (Request request, gpointer owner)
{
  pb_brush_library_load ();
  enqueue (request, owner);
}

static gboolean
find (Request *request, GError **error)
{
  const AnimPreset *found = lookup (request->presets, request->text);
  g_autofree char *wanted = g_utf8_casefold (request->text, -1);

  for (guint i = 0; !found && i < request->presets->len; i++)
    {
      g_autofree char *name = g_utf8_casefold (g_array_index (request->presets, AnimPreset, i).name, -1);

      if (g_str_equal (name, wanted))
        found = &g_array_index (request->presets, AnimPreset, i);
    }
  if (!found)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no brush named “%s”"), request->text);
  request->preset = *found;
  return TRUE;
}

void
pb_brush_library_find (const char *name, gpointer owner, PbPresetFunc func)
{
  const AnimPreset *known = pb_brush_library_lookup (name);

  if (known && g_queue_is_empty (&pb_brush_library_get ()->requests))
    func (owner, known, NULL);
  else
    enqueue_after_loading ((Request){ find, g_strdup (name), .func = func }, owner);
}

/* The user's own come between the built-in ones and MyPaint's. */
static gboolean
save (Request *request, GError **error)
{
  AnimPreset *old = lookup (request->presets, request->preset.id);
  guint place = 0;

  if (!anim_preset_save (&request->preset, error))
    return FALSE;
  while (place < request->presets->len && !g_array_index (request->presets, AnimPreset, place).set)
    place++;
  if (old)
    *old = request->preset;
  else
    g_array_insert_val (request->presets, place, request->preset);
  return TRUE;
}

void
pb_brush_library_save (const AnimPreset *preset, gpointer owner, PbPresetFunc func)
{
  enqueue_after_loading ((Request){ save, .preset = *preset, .func = func }, owner);
}

static gboolean
same_brush (const AnimPreset *a, const AnimPreset *b)
{
  for (int i = 0; i < ANIM_N_OPTIONS; i++)
    if (a->options[i] != b->options[i])
      return FALSE;
  return a->kind == b->kind && a->erases == b->erases && a->myb == b->myb;
}

static gboolean
save_beside_others (Request *request, GError **error)
{
  const char *name = request->preset.name;
  const AnimPreset *other = NULL;

  for (int n = 2;
       (other = lookup (request->presets, request->preset.id)) && !same_brush (other, &request->preset); n++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s %d", name, n);

      request->preset = anim_preset_as_own (request->preset, numbered);
    }
  return save (request, error);
}

static gboolean
import (Request *request, GError **error)
{
  return anim_preset_read (request->text, &request->preset, error) && save_beside_others (request, error);
}

void
pb_brush_library_import (const char *path, gpointer owner, PbPresetFunc func)
{
  enqueue_after_loading ((Request){ import, g_strdup (path), .func = func }, owner);
}

static gboolean
delete_own (Request *request, GError **error)
{
  if (!find (request, error))
    return FALSE;
  if (!anim_preset_is_own (&request->preset))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is not one of your own brushes"),
                      request->preset.name);
  if (!anim_preset_delete (&request->preset, error))
    return FALSE;
  request->deleted = request->preset;
  g_array_remove_index (request->presets, (guint) (lookup (request->presets, request->preset.id)
                                                   - (AnimPreset *) request->presets->data));
  return TRUE;
}

void
pb_brush_library_delete (const char *name, gpointer owner, PbPresetFunc func)
{
  enqueue_after_loading ((Request){ delete_own, g_strdup (name), .func = func }, owner);
}

static gboolean
restore (Request *request, GError **error)
{
  request->preset = request->deleted;
  if (!request->preset.id)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("No brush has been deleted"));
  return save_beside_others (request, error);
}

void
pb_brush_library_restore (gpointer owner, PbPresetFunc func)
{
  enqueue_after_loading ((Request){ restore, .func = func }, owner);
}
