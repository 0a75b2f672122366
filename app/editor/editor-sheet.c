/* Commands on the current layer's list of drawings. A drawing is given by its id; 0 is the one at the cursor.
 */
#include "doc/edit-match.h"
#include "doc/edit-sheet.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

AnimDrawing *
pb_editor_get_drawing (PbEditor *self, AnimId id)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  if (!layer || !layer->sheet)
    return NULL;
  if (id != ANIM_NO_ID)
    return anim_sheet_get_drawing (layer->sheet, id);
  return anim_sheet_get_drawing_at (layer->sheet,
                                    anim_doc_time_of (pb_editor_get_doc (self), self->cursor.frame));
}

static AnimId
resolve (PbEditor *self, AnimId id)
{
  AnimDrawing *drawing = pb_editor_get_drawing (self, id);

  return drawing ? drawing->id : id;
}

static void
expose (PbEditor *self, int amount, GVariant *id)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self,
                    anim_doc_expose (pb_editor_get_doc (self), self->cursor,
                                     resolve (self, g_variant_get_uint32 (id)), &error),
                    &error, pb_editor_edit (self, _ ("Expose Drawing")));
}

static void
expose_name (PbEditor *self, int amount, GVariant *name)
{
  AnimId last_id = pb_editor_get_doc (self)->last_id;
  g_autoptr (GError) error = NULL;

  if (pb_editor_commit (self,
                        anim_doc_expose_name (pb_editor_get_doc (self), self->cursor,
                                              g_variant_get_string (name, NULL), &error),
                        &error, pb_editor_edit (self, _ ("Expose Drawing")))
      && pb_editor_get_doc (self)->last_id != last_id)
    pb_editor_notify (self, _ ("“%s” is a new, empty drawing"), pb_editor_get_drawing (self, ANIM_NO_ID)->name);
}

static void
tell_of_exposing (PbEditor *self, GArray *keys, GPtrArray *new_names)
{
  int first_number = pb_editor_get_doc (self)->first_number;
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < new_names->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", (const char *) new_names->pdata[i]);
  if (new_names->len > 0)
    pb_editor_notify (self,
                      ngettext ("Exposed, with a new, empty drawing to paint: %s",
                                "Exposed, with new, empty drawings to paint: %s", new_names->len),
                      names->str);
  else
    pb_editor_notify (self, _ ("Exposed from frame %d to %d"),
                      g_array_index (keys, AnimNamedKey, 0).frame + first_number,
                      g_array_index (keys, AnimNamedKey, keys->len - 1).frame + first_number);
}

static void
expose_names (PbEditor *self, int amount, GVariant *list)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimNamedKey));
  g_autoptr (GPtrArray) new_names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  GVariantIter each;

  g_variant_iter_init (&each, list);
  for (AnimNamedKey key; g_variant_iter_next (&each, "(i&s)", &key.frame, &key.name);)
    g_array_append_val (keys, key);
  if (pb_editor_commit (
          self, anim_doc_expose_names (pb_editor_get_doc (self), self->cursor.layer, keys, new_names, &error),
          &error, pb_editor_edit (self, _ ("Expose Drawings"))))
    tell_of_exposing (self, keys, new_names);
}

static void
name_drawing (PbEditor *self, int amount, GVariant *id_and_name)
{
  g_autoptr (GError) error = NULL;
  const char *name = NULL;
  AnimId id = ANIM_NO_ID;

  g_variant_get (id_and_name, "(u&s)", &id, &name);
  pb_editor_commit (
      self,
      anim_doc_rename_drawing (pb_editor_get_doc (self), self->cursor.layer, resolve (self, id), name, &error),
      &error, pb_editor_edit (self, _ ("Rename Drawing")));
}

static void
delete_drawing (PbEditor *self, int amount, GVariant *id)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self,
                    anim_doc_remove_drawing (pb_editor_get_doc (self), self->cursor.layer,
                                             resolve (self, g_variant_get_uint32 (id)), &error),
                    &error, pb_editor_edit (self, _ ("Delete Drawing")));
}

static void
pin_drawing (PbEditor *self, int amount, GVariant *id)
{
  AnimDrawing *drawing = pb_editor_get_drawing (self, g_variant_get_uint32 (id));
  gboolean pins = drawing && !anim_sheet_is_pinned (pb_editor_get_layer (self)->sheet, drawing->id);
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = anim_doc_pin_drawing (pb_editor_get_doc (self), self->cursor.layer,
                                          drawing ? drawing->id : ANIM_NO_ID, pins, &error);

  pb_editor_commit (self, edited, &error,
                    pb_editor_edit (self, pins ? _ ("Pin Drawing") : _ ("Unpin Drawing")));
}

/* A model of 0 is the layer that the fill reads its lines from, or else a neighbour. */
static void
match_keys (PbEditor *self, int amount, GVariant *id)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimLayer *lines = anim_doc_get_layer (doc, pb_editor_get_reference (self, PB_READER_FILL));
  AnimId model = g_variant_get_uint32 (id);
  g_autoptr (GError) error = NULL;

  if (model == ANIM_NO_ID)
    model = lines && lines->id != self->cursor.layer && anim_layer_is_animated (lines)
                ? lines->id
                : anim_doc_find_animated_neighbour (doc, self->cursor.layer);
  if (!pb_editor_commit (self, anim_doc_match_keys (doc, self->cursor.layer, model, &error), &error,
                         pb_editor_edit (self, _ ("Match Keys"))))
    return;

  g_autofree char *reading = g_strdup_printf ("win.fill-reads(uint32 %u)", model);

  pb_editor_notify (self, _ ("This layer now has the keys of “%s”"),
                    anim_doc_get_layer (pb_editor_get_doc (self), model)->name);
  if (pb_editor_get_reference (self, PB_READER_FILL) != model)
    pb_editor_offer (self, _ ("Fill within its lines"), reading);
}

const PbEditorAction pb_sheet_actions[] = {
  { "expose-drawing", "u", expose },         { "expose-name", "s", expose_name },
  { "expose-names", "a(is)", expose_names }, { "set-drawing-name", "(us)", name_drawing },
  { "delete-drawing", "u", delete_drawing }, { "pin-drawing", "u", pin_drawing },
  { "match-keys", "u", match_keys },         { NULL },
};
