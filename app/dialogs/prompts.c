#include "dialogs/prompts.h"

#include "dialogs/easing-pad.h"
#include "dialogs/prompt-dialog.h"
#include "doc/edit-shot.h"
#include "doc/strip.h"
#include "editor/editor-clips.h"
#include "media/sequence.h"
#include "paint/mask-edit.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *title; /* untranslated, as are the question's texts; NULL if the field is not used */
  double initial, lowest, highest;
  guint digits;
} Field;

typedef struct
{
  const char *name, *heading, *body, *action;
  Field fields[2];  /* whole numbers if they have no digits */
  const char *side; /* of a handle */
} Question;

#define FAR 1e6

static const Question questions[] = {
  { "hold",
    N_ ("Set the Hold"),
    N_ ("Each selected drawing is held this long, and later keys follow."),
    "win.set-hold",
    { { N_ ("Frames"), 6, 1, ANIM_MAX_FRAME } } },
  { "repeat",
    N_ ("Repeat"),
    N_ ("The selection plays this many more times, as clones."),
    "win.repeat-keys",
    { { N_ ("Times"), 2, 1, ANIM_MAX_FRAME } } },
  { "insert",
    N_ ("Insert Frames"),
    N_ ("Every key and marker from the playhead on is pushed along."),
    "win.insert-frames",
    { { N_ ("Frames"), 12, 1, ANIM_MAX_FRAME } } },
  { "scale",
    N_ ("Scale Keys"),
    N_ ("The first selected key stays where it is."),
    "win.scale-keys",
    { { N_ ("Time, %"), 100, 0.1, FAR, 1 }, { N_ ("Value, %"), 100, -FAR, FAR, 1 } } },
  { "simplify",
    N_ ("Simplify"),
    N_ ("Drops the selected keys that the curve can do without. One key stands for its whole curve."),
    "win.simplify-curves",
    { { N_ ("Largest change of value"), 0.5, 0, FAR, 3 } } },
  { "import",
    N_ ("Import as Drawings"),
    N_ ("What the reference shows in the playback range becomes a layer to paint on."),
    "win.import-drawings",
    { { N_ ("One drawing every so many frames"), 2, 1, ANIM_MAX_FRAME } } },
  { "grow",
    N_ ("Grow the Selection"),
    NULL,
    "win.grow-selection",
    { { N_ ("Pixels"), 4, 1, ANIM_MAX_MASK_CHANGE } } },
  { "shrink",
    N_ ("Shrink the Selection"),
    NULL,
    "win.shrink-selection",
    { { N_ ("Pixels"), 4, 1, ANIM_MAX_MASK_CHANGE } } },
  { "feather",
    N_ ("Feather the Selection"),
    N_ ("Its edge fades over this distance on each side."),
    "win.feather-selection",
    { { N_ ("Pixels"), 8, 1, ANIM_MAX_MASK_CHANGE } } },
  { "in-handle",
    N_ ("Handle Before the Key"),
    N_ ("Where it lies, measured from the key."),
    "win.move-handle",
    { { N_ ("Frames"), -3, -FAR, 0, 2 }, { N_ ("Value"), 0, -FAR, FAR, 2 } },
    "in" },
  { "out-handle",
    N_ ("Handle After the Key"),
    N_ ("Where it lies, measured from the key."),
    "win.move-handle",
    { { N_ ("Frames"), 3, 0, FAR, 2 }, { N_ ("Value"), 0, -FAR, FAR, 2 } },
    "out" },
};

static void
ask_for_text (GtkWindow *parent, const char *heading, const char *text, PbPrompt form)
{
  form.inputs[0] = g_object_new (GTK_TYPE_ENTRY, "text", text, "width-chars",
                                 (int) MIN (g_utf8_strlen (text, -1), 60), NULL);
  pb_widget_set_name (form.inputs[0], _ ("Name"));
  pb_prompt_ask (parent, heading, NULL, form.inputs[0], form);
}

static void
ask_for_numbers (GtkWindow *parent, const Question *question)
{
  GtkGrid *grid = pb_prompt_grid_new ();
  PbPrompt form = { .action = question->action,
                    .first = question->side ? g_variant_new_string (question->side) : NULL };

  for (int i = 0; i < 2 && question->fields[i].title; i++)
    {
      const Field *field = &question->fields[i];

      form.inputs[i] = gtk_spin_button_new (
          gtk_adjustment_new (field->initial, field->lowest, field->highest, 1, 10, 0), 1, field->digits);
      pb_prompt_add_row (grid, i, _ (field->title), form.inputs[i]);
    }
  pb_prompt_ask (parent, _ (question->heading), question->body ? _ (question->body) : NULL, GTK_WIDGET (grid),
                 form);
}

static void
ask_for_speed (GtkWindow *parent, AnimLayer *strip)
{
  const AnimParamSpec *spec = anim_kind_get_param (&anim_kind_sound, ANIM_STRIP_PARAM_SPEED);
  double now =
      strip && strip->kind->is_strip ? strip->params[ANIM_STRIP_PARAM_SPEED].value.v[0] : spec->initial;

  ask_for_numbers (parent, &(Question){ NULL,
                                        N_ ("Speed"),
                                        N_ ("The bar keeps its start, and its end moves."),
                                        "win.set-bar-speed",
                                        { { N_ ("Percent"), now, spec->lowest, spec->highest, 1 } } });
}

static void
ask_for_length (GtkWindow *parent, PbEditor *editor)
{
  AnimLibrary *library = anim_layer_get_library (pb_editor_get_rig (editor));
  int index = pb_editor_get_clip (editor).clip;

  if (!library || index < 0 || index >= anim_library_count_clips (library))
    {
      pb_editor_notify (editor, "%s", _ ("Choose a clip in the list first"));
      return;
    }

  AnimDoc *clip = anim_library_get_clip (library, index);

  ask_for_numbers (
      parent,
      &(Question){ NULL,
                   N_ ("Retime Clip"),
                   N_ ("Its keys and events are stretched to the new length, and stay on whole frames."),
                   "win.retime-clip",
                   { { N_ ("Frames"), anim_time_to_frames (anim_clip_get_length (clip), clip->rate), 1,
                       ANIM_MAX_FRAME } } });
}

static void
ask_for_curve (GtkWindow *parent, const char *heading, const AnimWay *way, const char *action)
{
  GtkWidget *pad = pb_easing_pad_new (way);

  pb_prompt_ask (parent, heading,
                 _ ("Drag the handles. Time runs to the right, and the next key is at the top."), pad,
                 (PbPrompt){ .inputs = { pad }, .action = action });
}

static void
ask_for_layer (GtkWindow *parent, PbEditor *editor)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (pb_editor_get_doc (editor)->root);
  GListStore *choices = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  pb_prompt_append_choice (choices, _ ("A new layer"), g_variant_new_uint32 (ANIM_NO_ID));
  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (layer->sheet && layer != pb_editor_get_layer (editor))
        pb_prompt_append_choice (choices, layer->name, g_variant_new_uint32 (layer->id));
    }

  GtkWidget *list = gtk_drop_down_new (G_LIST_MODEL (choices), NULL);

  pb_widget_set_name (list, _ ("Layer to move to"));
  pb_prompt_ask (parent, _ ("Move to Another Layer"),
                 _ ("The selected pixels of each selected drawing keep their place and their timing."), list,
                 (PbPrompt){ .inputs = { list }, .action = "win.move-pixels-to-layer" });
}

void
pb_prompt_show (GtkWindow *parent, PbEditor *editor, const char *name)
{
  const AnimMarker *marker =
      anim_doc_get_marker_on (pb_editor_get_doc (editor), pb_editor_get_cursor (editor).frame);
  AnimLayer *layer = pb_editor_get_layer (editor);
  AnimTrack track;
  int key = pb_editor_find_first_chosen (editor, &track);

  pb_editor_set_playing (editor, FALSE);
  if (g_str_equal (name, "marker"))
    ask_for_text (parent, marker ? _ ("Rename Marker") : _ ("Add Marker"), marker ? marker->name : "",
                  (PbPrompt){ .action = "win.set-marker" });
  else if (g_str_equal (name, "easing"))
    ask_for_curve (parent, _ ("Custom Curve"), key >= 0 ? &anim_track_get_key (track, key)->way : NULL,
                   "win.set-custom-easing");
  else if (g_str_equal (name, "layer") && pb_editor_check_drawings (editor))
    ask_for_layer (parent, editor);
  else if (g_str_equal (name, "speed"))
    ask_for_speed (parent, layer);
  else if (g_str_equal (name, "retime"))
    ask_for_length (parent, editor);
  else if (g_str_equal (name, "layer-fade"))
    ask_for_curve (parent, _ ("The Layer’s Default Fade"), layer ? &layer->usual_way : NULL,
                   "win.set-layer-custom-fade");
  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    if (g_str_equal (name, questions[i].name))
      ask_for_numbers (parent, &questions[i]);
}

void
pb_prompt_for_layer_name (GtkWindow *parent, PbEditor *editor)
{
  if (pb_editor_get_layer (editor))
    ask_for_text (parent, _ ("Rename Layer"), pb_editor_get_layer (editor)->name,
                  (PbPrompt){ .action = "win.set-layer-name", .needs_text = TRUE });
}

void
pb_prompt_for_shape_name (GtkWindow *parent, const char *name)
{
  ask_for_text (parent, _ ("Rename Shape"), name,
                (PbPrompt){ .action = "win.set-shape-name", .needs_text = TRUE });
}

void
pb_prompt_for_drawing_name (GtkWindow *parent, PbEditor *editor, AnimId drawing)
{
  AnimDrawing *found = pb_editor_get_drawing (editor, drawing);

  if (found)
    ask_for_text (parent, _ ("Rename Drawing"), found->name,
                  (PbPrompt){ .action = "win.set-drawing-name",
                              .first = g_variant_new_uint32 (found->id),
                              .needs_text = TRUE });
  else
    pb_editor_notify (editor, "%s", _ ("There is no drawing here"));
}

void
pb_prompt_for_sequence (GtkWindow *parent, GPtrArray *sequences, const char *action)
{
  GListStore *choices = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  for (guint i = 0; i < sequences->len; i++)
    {
      g_autofree char *text = anim_sequence_describe (sequences->pdata[i]);
      g_autofree char *path = anim_sequence_dup_path (sequences->pdata[i], 0);

      pb_prompt_append_choice (choices, text, g_variant_new_bytestring (path));
    }

  GtkWidget *list = gtk_drop_down_new (G_LIST_MODEL (choices), NULL);

  pb_widget_set_name (list, _ ("Sequence"));
  pb_prompt_ask (parent, _ ("Which Sequence?"), _ ("The folder holds more than one."), list,
                 (PbPrompt){ .inputs = { list }, .action = action });
}

static GtkWidget *
start_list_new (PbEditor *editor, AnimId first)
{
  AnimDoc *doc = pb_editor_get_doc (editor);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autofree char *here =
      g_strdup_printf (_ ("The playhead, frame %d"), pb_editor_get_cursor (editor).frame + doc->first_number);
  GListStore *choices = g_list_store_new (GTK_TYPE_STRING_OBJECT);
  guint chosen = 0;

  pb_prompt_append_choice (choices, here, g_variant_new_uint32 (ANIM_NO_ID));
  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      g_autofree char *name = g_strdup_printf (_ ("The sound “%s”"), layer->name);

      if (layer->id == first)
        chosen = g_list_model_get_n_items (G_LIST_MODEL (choices));
      if (anim_layer_has_sound (layer))
        pb_prompt_append_choice (choices, name, g_variant_new_uint32 (layer->id));
    }

  GtkWidget *list = gtk_drop_down_new (G_LIST_MODEL (choices), NULL);

  gtk_drop_down_set_selected (GTK_DROP_DOWN (list), chosen);
  return list;
}

void
pb_prompt_for_lip_sync (GtkWindow *parent, PbEditor *editor, const char *path, AnimId sound,
                        gboolean counts_frames)
{
  AnimRate rate = pb_editor_get_doc (editor)->rate;
  GtkGrid *grid = pb_prompt_grid_new ();
  GtkWidget *start = start_list_new (editor, sound);
  GtkWidget *fps =
      gtk_spin_button_new (gtk_adjustment_new ((double) rate.num / rate.den, 1, ANIM_MAX_FPS, 1, 10, 0), 1, 3);

  gtk_widget_set_visible (fps, counts_frames);
  pb_prompt_add_row (grid, 0, _ ("Starts with"), start);
  pb_prompt_add_row (grid, 1, _ ("The file’s frame rate"), fps);
  pb_prompt_ask (parent, _ ("Time the Mouths"),
                 _ ("This layer’s drawings are exposed by name, in place of its keys on those frames."),
                 GTK_WIDGET (grid),
                 (PbPrompt){ .inputs = { start, fps },
                             .action = "win.import-lip-sync-file",
                             .first = g_variant_new_bytestring (path) });
  if (counts_frames)
    gtk_widget_grab_focus (fps);
}
