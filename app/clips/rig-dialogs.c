#include "clips/rig-dialogs.h"

#include "dialogs/prompt-dialog.h"
#include "doc/camera.h"
#include "doc/drivers.h"
#include "editor/editor-clips.h"
#include "io/clips/clip-format.h"

#include <glib/gi18n.h>

/* The first two choices of what to follow, which choose their own properties. */
enum
{
  FOLLOW_PLACE,
  FOLLOW_ALL,
  N_PRESETS
};

typedef struct
{
  PbEditor *editor;
  AnimLayer *rig;
  GtkDropDown *node, *from, *to;
  GtkWidget *multiply, *options[ANIM_N_CLIP_OPTIONS];
  GArray *sources,
      *targets; /* AnimDrive, with texts that are lent for ever: for from, after its presets, and for to */
} Form;

static void
form_free (gpointer data)
{
  Form *form = data;

  anim_layer_unref (form->rig);
  g_object_unref (form->editor);
  g_array_unref (form->sources);
  g_array_unref (form->targets);
  g_free (form);
}

static Form *
form_new (PbEditor *editor)
{
  Form form = { g_object_ref (editor), anim_layer_ref (pb_editor_get_rig (editor)),
                .sources = g_array_new (FALSE, FALSE, sizeof (AnimDrive)),
                .targets = g_array_new (FALSE, FALSE, sizeof (AnimDrive)) };

  return g_memdup2 (&form, sizeof form);
}

static GtkDropDown *
list_new (GtkStringList *names, gboolean searches)
{
  GtkWidget *list = gtk_drop_down_new (G_LIST_MODEL (names),
                                       gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));

  g_object_set (list, "enable-search", searches, "width-request", 240, NULL);
  return GTK_DROP_DOWN (list);
}

/* first is a choice before the nodes, or NULL. */
static GtkDropDown *
node_list_new (const Form *form, const char *first, int chosen)
{
  const AnimRig *rig = anim_layer_get_rig (form->rig);
  GtkStringList *names = gtk_string_list_new ((const char *[]){ first, NULL });

  for (int i = 0; i < (int) rig->nodes->len; i++)
    gtk_string_list_append (names, anim_rig_get_node (rig, i)->name);

  GtkDropDown *list = list_new (names, TRUE);

  gtk_drop_down_set_selected (list, (guint) MAX (chosen + (first != NULL), 0));
  return list;
}

static void
add_choice (GtkStringList *names, GArray *drives, const char *title, AnimDrive drive)
{
  gtk_string_list_append (names, title);
  g_array_append_val (drives, drive);
}

static void
list_sources (Form *form)
{
  g_autoptr (GtkStringList) names =
      gtk_string_list_new ((const char *[]){ _ ("Place"), _ ("Place, rotation and scale"), NULL });
  guint node = gtk_drop_down_get_selected (form->node);
  AnimClipSource *source = anim_layer_get_library (form->rig)->source;
  const AnimKind *kind = node < source->rig->nodes->len ? source->kinds[node] : &anim_kind_node;
  guint chosen = gtk_drop_down_get_selected (form->from);

  g_array_set_size (form->sources, 0);
  add_choice (names, form->sources, _ ("Place across"), (AnimDrive){ .source = ANIM_FROM_POSITION });
  add_choice (names, form->sources, _ ("Place down"),
              (AnimDrive){ .source = ANIM_FROM_POSITION, .component = 1 });
  add_choice (names, form->sources, _ ("Rotation as seen"), (AnimDrive){ .source = ANIM_FROM_ROTATION });
  add_choice (names, form->sources, _ ("Size as seen"), (AnimDrive){ .source = ANIM_FROM_SCALE });
  add_choice (names, form->sources, _ ("Whether it shows"), (AnimDrive){ .source = ANIM_FROM_SHOWN });
  chosen = chosen < N_PRESETS + form->sources->len ? chosen : 0;
  for (const AnimParamSpec *spec = kind->own_params; spec < kind->own_params + kind->n_own_params; spec++)
    for (int c = 0; c < spec->n_components; c++)
      {
        g_autofree char *own = anim_param_spec_dup_title (spec, c);
        g_autofree char *title = g_strdup_printf (_ ("Channel: %s"), own);

        add_choice (names, form->sources, title,
                    (AnimDrive){ .source = ANIM_FROM_CHANNEL, (char *) spec->name, c });
      }
  gtk_drop_down_set_model (form->from, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (form->from, chosen);
}

static GtkDropDown *
target_list_new (Form *form, const AnimKind *kind)
{
  GtkStringList *names = gtk_string_list_new (NULL);

  for (int p = 0; p < anim_kind_count_params (kind); p++)
    {
      const AnimParamSpec *spec = anim_kind_get_param (kind, p);
      gboolean suits =
          spec->flags & ANIM_PARAM_KEYABLE && spec->type <= ANIM_PARAM_SWITCH && anim_kind_uses_param (kind, p);

      for (int c = 0; suits && c < spec->n_components; c++)
        {
          g_autofree char *title = anim_param_spec_dup_title (spec, c);

          add_choice (names, form->targets, title, (AnimDrive){ .param = (char *) spec->name, .into = c });
        }
    }
  return list_new (names, FALSE);
}

static void
on_source_chosen (Form *form)
{
  gtk_widget_set_sensitive (GTK_WIDGET (form->to), gtk_drop_down_get_selected (form->from) >= N_PRESETS);
  gtk_widget_set_sensitive (form->multiply, gtk_drop_down_get_selected (form->from) >= N_PRESETS);
}

static void
follow (gpointer data)
{
  const Form *form = data;
  int node = (int) gtk_drop_down_get_selected (form->node);
  guint from = gtk_drop_down_get_selected (form->from);

  if (from < N_PRESETS || gtk_drop_down_get_selected (form->to) >= form->targets->len)
    {
      pb_editor_run (form->editor, "follow-node",
                     g_variant_new ("(uib)", form->rig->id, node, from == FOLLOW_ALL));
      return;
    }

  const AnimDrive *source = &g_array_index (form->sources, AnimDrive, from - N_PRESETS);
  const AnimDrive *target = &g_array_index (form->targets, AnimDrive, gtk_drop_down_get_selected (form->to));

  gtk_spin_button_update (GTK_SPIN_BUTTON (form->multiply));
  pb_editor_run (form->editor, "add-driver",
                 g_variant_new ("(uissisid)", form->rig->id, node, anim_drive_source_names[source->source],
                                source->channel ? source->channel : "", source->component, target->param,
                                target->into, gtk_spin_button_get_value (GTK_SPIN_BUTTON (form->multiply))));
}

void
pb_rig_ask_to_follow (GtkWindow *parent, PbEditor *editor)
{
  AnimLayer *layer = pb_editor_get_layer (editor);

  if (!layer || pb_editor_get_stage (editor)
      || anim_doc_get_rig_around (pb_editor_get_shot (editor), layer->id))
    {
      pb_editor_notify (editor, "%s", _ ("Choose the layer that is to follow the rig"));
      return;
    }

  Form *form = form_new (editor);
  GtkGrid *grid = pb_prompt_grid_new ();
  g_autofree char *body = g_strdup_printf (
      layer->kind == &anim_kind_camera
          ? _ ("“%s” moves with the node. If it also takes its rotation, it centres on the node.")
          : _ ("“%s” stays where it is on this frame, and moves with the node on all others."),
      layer->name);
  int trail = anim_layer_get_setting (form->rig, ANIM_RIG_PARAM_TRAIL);

  form->node = node_list_new (
      form, NULL, trail >= 0 ? trail : anim_rig_find_node (anim_layer_get_rig (form->rig), "tag_flash"));
  form->from = list_new (gtk_string_list_new (NULL), FALSE);
  form->to = target_list_new (form, layer->kind);
  form->multiply = gtk_spin_button_new (gtk_adjustment_new (1, -1e6, 1e6, 1, 10, 0), 1, 3);
  list_sources (form);
  on_source_chosen (form);
  g_signal_connect_swapped (form->node, "notify::selected", G_CALLBACK (list_sources), form);
  g_signal_connect_swapped (form->from, "notify::selected", G_CALLBACK (on_source_chosen), form);
  pb_prompt_add_row (grid, 0, _ ("Node"), GTK_WIDGET (form->node));
  pb_prompt_add_row (grid, 1, _ ("Take its"), GTK_WIDGET (form->from));
  pb_prompt_add_row (grid, 2, _ ("For the layer’s"), GTK_WIDGET (form->to));
  pb_prompt_add_row (grid, 3, _ ("Multiplied by"), form->multiply);
  pb_prompt_present (parent, _ ("Follow a Node"), body, grid, follow, form, form_free);
}

static void
set_trail (gpointer data)
{
  const Form *form = data;

  pb_editor_run (form->editor, "set-trail",
                 g_variant_new_int32 ((int) gtk_drop_down_get_selected (form->node) - 1));
}

void
pb_rig_ask_for_trail (GtkWindow *parent, PbEditor *editor)
{
  Form *form = form_new (editor);
  GtkGrid *grid = pb_prompt_grid_new ();
  AnimLayer *current = pb_editor_get_layer (editor);

  form->node = node_list_new (form, _ ("None"),
                              current && anim_layer_is_node (current)
                                  ? ANIM_NODE_OF (current)
                                  : anim_layer_get_setting (form->rig, ANIM_RIG_PARAM_TRAIL));
  pb_prompt_add_row (grid, 0, _ ("Node"), GTK_WIDGET (form->node));
  pb_prompt_present (parent, _ ("Motion Trail"), _ ("Shows the node’s path, with a dot for each frame."), grid,
                     set_trail, form, form_free);
}

static void
set_options (gpointer data)
{
  const Form *form = data;

  for (int i = 0; i < ANIM_N_CLIP_OPTIONS; i++)
    {
      GtkWidget *input = form->options[i];

      if (!input)
        continue;
      if (GTK_IS_SPIN_BUTTON (input))
        gtk_spin_button_update (GTK_SPIN_BUTTON (input));

      double value = GTK_IS_SPIN_BUTTON (input) ? gtk_spin_button_get_value (GTK_SPIN_BUTTON (input))
                                                : gtk_check_button_get_active (GTK_CHECK_BUTTON (input));

      if (value != anim_layer_get_library (form->rig)->source->options.values[i])
        pb_editor_run (form->editor, "set-clip-option",
                       g_variant_new ("(sd)", anim_clip_options[i].name, value));
    }
}

void
pb_rig_ask_for_options (GtkWindow *parent, PbEditor *editor)
{
  AnimClipSource *source = anim_layer_get_library (pb_editor_get_rig (editor))->source;

  if (source->format->options == 0)
    {
      pb_editor_notify (editor, "%s", _ ("There is only one way to read this format"));
      return;
    }

  Form *form = form_new (editor);
  GtkGrid *grid = pb_prompt_grid_new ();

  for (int i = 0; i < ANIM_N_CLIP_OPTIONS; i++)
    {
      const AnimParamSpec *spec = &anim_clip_options[i];
      double value = source->options.values[i];

      if (!(source->format->options >> i & 1))
        continue;
      form->options[i] =
          spec->type == ANIM_PARAM_SWITCH
              ? g_object_new (GTK_TYPE_CHECK_BUTTON, "active", value != 0, NULL)
              : gtk_spin_button_new (gtk_adjustment_new (value, spec->lowest, spec->highest, 1, 10, 0), 1, 3);
      pb_prompt_add_row (grid, i, _ (spec->title), form->options[i]);
    }
  pb_prompt_present (parent, _ ("Reading Options"),
                     _ ("The clips are read again. Edited channels stay as they are."), grid, set_options, form,
                     form_free);
}
