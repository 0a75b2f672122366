#include "options/mask-options.h"

#include "deform/liquify.h"
#include "doc/transform-masks.h"
#include "widgets/buttons.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define FIELD_WIDTH 124

/* Sets of the kinds of mask, with a bit for each AnimDeformType and one more. */
#define FREE (1U << ANIM_N_DEFORM_TYPES)
#define PERSPECTIVE (1U << ANIM_DEFORM_PERSPECTIVE)
#define WARP (1U << ANIM_DEFORM_WARP)
#define CAGE (1U << ANIM_DEFORM_CAGE)
#define MESH (1U << ANIM_DEFORM_MESH)
#define LIQUIFY (1U << ANIM_DEFORM_LIQUIFY)

static void
show_for_kind (GtkWidget *widget, guint changes, PbEditor *editor)
{
  AnimLayer *mask = changes & (PB_CHANGE_LAYER | PB_CHANGE_DOC) ? pb_editor_get_layer (editor) : NULL;
  guint kinds = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (widget), "kinds"));

  if (anim_layer_is_transform (mask))
    gtk_widget_set_visible (widget,
                            (kinds & (mask->sheet ? 1U << anim_deform_mask_get_type (mask) : FREE)) != 0);
}

static GtkWidget *
show_only_for (const PbOptionsPage *page, guint kinds, GtkWidget *widget)
{
  g_object_set_data (G_OBJECT (widget), "kinds", GUINT_TO_POINTER (kinds));
  g_signal_connect_object (page->editor, "changed", G_CALLBACK (show_for_kind), widget, G_CONNECT_SWAPPED);
  show_for_kind (widget, PB_CHANGE_LAYER, page->editor);
  return widget;
}

static PbOptionsPage
add_group (const PbOptionsPage *page, guint kinds)
{
  PbOptionsPage group = pb_options_add_group (page);

  show_only_for (page, kinds, GTK_WIDGET (group.box));
  return group;
}

/* With a shorter label than the command's title, which is its tooltip. */
static void
add_button (const PbOptionsPage *page, guint kinds, GType type, const char *action, const char *label)
{
  GtkWidget *button = g_object_new (type, "label", label, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  pb_commands_set_tooltip (button, action, _ (pb_commands_find (action)->title));
  show_only_for (page, kinds, pb_options_add (page, button));
}

static PbNumberField *
add_field (const PbOptionsPage *page, guint kinds, PbNumberSpec spec)
{
  GtkWidget *field = pb_number_field_new (&spec);

  gtk_widget_set_size_request (field, FIELD_WIDTH, -1);
  return PB_NUMBER_FIELD (show_only_for (page, kinds, pb_options_add (page, field)));
}

/* Across and down. FALSE unless a mesh is current. */
static gboolean
count_cells (PbEditor *editor, int out_cells[2])
{
  AnimDoc *doc = pb_editor_get_previewed_doc (editor);
  AnimCursor at = pb_editor_get_cursor (editor);
  AnimLayer *mask = anim_doc_get_layer (doc, at.layer);

  if (!mask || mask->kind != &anim_kinds_of_deform_mask[ANIM_DEFORM_MESH])
    return FALSE;

  g_autoptr (AnimDeformation) mesh = anim_deform_mask_dup_shape (doc, mask, anim_doc_time_of (doc, at.frame));

  out_cells[0] = mesh->columns - 1;
  out_cells[1] = mesh->rows - 1;
  return TRUE;
}

static int
axis_of (gpointer field)
{
  return GPOINTER_TO_INT (g_object_get_data (field, "axis"));
}

static void
show_cells (PbNumberField *field, guint changes, PbEditor *editor)
{
  int cells[2];

  if (changes & ~PB_CHANGE_STROKE && !pb_editor_is_playing (editor) && count_cells (editor, cells))
    pb_number_field_set_value (field, cells[axis_of (field)]);
}

/* A drag is previewed, so that passing through fewer cells loses nothing. */
static void
on_cells_edited (PbNumberField *field, double value, PbEditor *editor)
{
  int cells[2];

  if (!count_cells (editor, cells))
    return;
  cells[axis_of (field)] = anim_nearest (value);
  pb_editor_preview (editor, "divide-mask", g_variant_new ("(ii)", cells[0], cells[1]));
  if (pb_number_field_get_gesture (field) == 0)
    pb_editor_end_preview (editor, TRUE);
}

static void
on_cells_released (PbEditor *editor)
{
  pb_editor_end_preview (editor, TRUE);
}

static void
add_cells (const PbOptionsPage *page, int axis, const char *title, const char *name)
{
  PbNumberField *field =
      add_field (page, MESH, (PbNumberSpec){ title, name, NULL, 1, ANIM_MAX_MESH_LINES - 1, 0, 0, 16 });

  g_object_set_data (G_OBJECT (field), "axis", GINT_TO_POINTER (axis));
  g_signal_connect_object (field, "edited", G_CALLBACK (on_cells_edited), page->editor, 0);
  g_signal_connect_object (field, "released", G_CALLBACK (on_cells_released), page->editor, G_CONNECT_SWAPPED);
  g_signal_connect_object (page->editor, "changed", G_CALLBACK (show_cells), field, G_CONNECT_SWAPPED);
  show_cells (field, PB_CHANGE_DOC, page->editor);
}

static void
add_liquify (const PbOptionsPage *page)
{
  GSettings *settings = pb_editor_get_settings (page->editor);
  PbOptionsPage modes = add_group (page, LIQUIFY);

  for (const char *const *mode = anim_liquify_mode_names; *mode; mode++)
    {
      g_autofree char *action = g_strconcat ("win.liquify-mode::", *mode, NULL);

      gtk_box_append (modes.box, pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, action));
    }
  pb_number_field_bind (add_field (page, LIQUIFY,
                                   (PbNumberSpec){ _ ("Size"), _ ("Liquify size"), _ (" px"),
                                                   PB_LEAST_LIQUIFY_SIZE, PB_MOST_LIQUIFY_SIZE, 0, 3 }),
                        settings, "liquify-size");
  pb_number_field_bind (
      add_field (page, LIQUIFY, (PbNumberSpec){ _ ("Strength"), _ ("Liquify strength"), "%", 1, 100, 0, 1 }),
      settings, "liquify-strength");
}

void
pb_mask_options_add (const PbOptionsPage *page)
{
  const guint all = ~0U;
  PbOptionsPage modes = add_group (page, ~LIQUIFY);

  add_button (&modes, all, GTK_TYPE_TOGGLE_BUTTON, "win.mask-mode::deform", _ ("Deform"));
  add_button (&modes, FREE, GTK_TYPE_TOGGLE_BUTTON, "win.mask-mode::place", _ ("Place Pivot"));
  add_button (&modes, PERSPECTIVE | WARP | CAGE, GTK_TYPE_TOGGLE_BUTTON, "win.mask-mode::place",
              _ ("Place Points"));
  add_button (&modes, WARP | CAGE | MESH, GTK_TYPE_TOGGLE_BUTTON, "win.mask-mode::add", _ ("Add or Remove"));
  add_cells (page, 0, _ ("Across"), _ ("Cells across"));
  add_cells (page, 1, _ ("Down"), _ ("Cells down"));
  add_liquify (page);
  add_button (page, all, GTK_TYPE_BUTTON, "win.key-mask", _ ("Key"));
  add_button (page, all, GTK_TYPE_BUTTON, "win.reset-mask", C_ ("in a narrow bar", "Reset"));
  add_button (page, all, GTK_TYPE_BUTTON, "win.bake-masks", _ ("Bake"));
  show_only_for (page, FREE,
                 pb_options_add_hint (page, _ ("Drag outside to turn. Ctrl places the pivot, or shears.")));
  show_only_for (page, PERSPECTIVE,
                 pb_options_add_hint (page, _ ("Drag a corner, or the inside to move all four.")));
  show_only_for (page, WARP | CAGE | MESH,
                 pb_options_add_hint (page, _ ("Ctrl+click adds or removes a point.")));
}
