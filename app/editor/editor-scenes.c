/* Commands on the scene of the current rig. */
#include "doc/scene-bake.h"
#include "editor/editor-clips.h"
#include "editor/editor-private.h"
#include "io/clips/clip-shot.h"

#include <glib/gi18n.h>

typedef struct
{
  AnimId rig;
  char name[];
} Choice;

/* A rig's place in the list of layers is no place to draw, so the cursor stays unless its layer goes. */
static AnimDoc *
read_scene (AnimWork *work, gconstpointer data, GError **error)
{
  const Choice *choice = data;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  AnimId rig = choice->rig;
  AnimDoc *edited = anim_doc_choose_scene (work->doc, &rig, choice->name, lines, error);

  if (!edited || edited == work->doc)
    return edited;
  if (!anim_doc_get_layer (edited, work->at.layer))
    work->at.layer = rig;
  work->at.frame = MIN (work->at.frame, anim_doc_get_last_frame (edited));
  g_ptr_array_insert (
      lines, 0,
      g_strdup_printf (_ ("This takes the place of “%s”, which keeps the changes that its file can hold"),
                       anim_clip_source_get_scene_name (
                           anim_layer_get_library (anim_doc_get_layer (work->doc, choice->rig))->source)));
  g_ptr_array_add (lines, NULL);
  work->notice = g_strjoinv ("\n", (char **) lines->pdata);
  return edited;
}

static void
choose_scene (PbEditor *self, int amount, GVariant *parameter)
{
  gsize length = 0;
  const char *name = g_variant_get_string (parameter, &length);
  Choice *choice = g_malloc (sizeof *choice + length + 1);

  choice->rig = pb_editor_get_clip (self).rig;
  memcpy (choice->name, name, length + 1);
  pb_editor_close_clip (self);
  pb_editor_start_work (self, _ ("Choose a Scene"), PB_WORK_SHOT, read_scene, choice, g_free);
}

static AnimDoc *
bake (AnimWork *work, gconstpointer rig, GError **error)
{
  return anim_doc_bake_scene (work->doc, GPOINTER_TO_UINT (rig), &work->at.layer, error);
}

static void
bake_scene (PbEditor *self, int amount, GVariant *unused)
{
  AnimId rig = pb_editor_get_clip (self).rig;

  pb_editor_close_clip (self);
  pb_editor_start_work (self, _ ("Bake the Scene to Keys"), PB_WORK_SHOT, bake, GUINT_TO_POINTER (rig), NULL);
}

const PbEditorAction pb_scene_actions[] = {
  { "choose-scene", "s", choose_scene },
  { "bake-scene", NULL, bake_scene },
  { NULL },
};
