#include "layers/layers-docker.h"

#include "doc/edit-layers.h"
#include "layers/layer-row.h"
#include "widgets/buttons.h"
#include "widgets/menus.h"
#include "widgets/string-list.h"

#include <glib/gi18n.h>

struct _PbLayersDocker
{
  GtkBox parent_instance;

  PbEditor *editor;
  GtkWidget *view;
  GtkStringList *ids; /* of the layers in sight, as decimal numbers */
  GtkSingleSelection *selection;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (PbLayersDocker, pb_layers_docker, GTK_TYPE_BOX)

static AnimId
id_of (gpointer item)
{
  return item ? (AnimId) g_ascii_strtoull (gtk_string_object_get_string (item), NULL, 10) : ANIM_NO_ID;
}

static void
list_ids (AnimLayer *group, GStrvBuilder *ids)
{
  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);
      g_autofree char *id = g_strdup_printf ("%u", layer->id);

      g_strv_builder_add (ids, id);
      if (!anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED))
        list_ids (layer, ids);
    }
}

static void
update_list (PbLayersDocker *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  list_ids (pb_editor_get_doc (self->editor)->root, builder);

  g_auto (GStrv) ids = g_strv_builder_end (builder);

  pb_string_list_set (self->ids, (const char *const *) ids);
}

static void
update_selection (PbLayersDocker *self, gboolean reveal)
{
  g_autofree char *current = g_strdup_printf ("%u", pb_editor_get_cursor (self->editor).layer);
  guint position = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; gtk_string_list_get_string (self->ids, i); i++)
    if (g_str_equal (gtk_string_list_get_string (self->ids, i), current))
      position = i;
  gtk_single_selection_set_selected (self->selection, position);
  if (reveal)
    pb_list_view_reveal_selected (self->view);
}

static void
on_editor_changed (PbLayersDocker *self, guint changes)
{
  self->updating = TRUE;
  if (changes & PB_CHANGE_DOC)
    update_list (self);
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER))
    update_selection (self, (changes & PB_CHANGE_LAYER) != 0);
  self->updating = FALSE;
}

static void
on_selected (PbLayersDocker *self)
{
  AnimId layer = id_of (gtk_single_selection_get_selected_item (self->selection));

  if (!self->updating && layer != ANIM_NO_ID)
    pb_editor_go_to_layer (self->editor, layer);
}

static void
on_setup (PbLayersDocker *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, pb_layer_row_new (self->editor));
}

static void
on_bind (PbLayersDocker *self, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);

  gtk_widget_set_focus_on_click (gtk_widget_get_parent (row), FALSE);
  pb_layer_row_set_layer (PB_LAYER_ROW (row), id_of (gtk_list_item_get_item (item)));
}

void
pb_layers_docker_set_editor (PbLayersDocker *self, PbEditor *editor)
{
  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  on_editor_changed (self, PB_CHANGE_DOC);
}

/* As in any tree, Left closes a group and Right opens it. */
static gboolean
on_key_pressed (PbLayersDocker *self, guint key, guint code, GdkModifierType modifiers)
{
  AnimLayer *layer = pb_editor_get_layer (self->editor);

  if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || modifiers & gtk_accelerator_get_default_mod_mask ())
    return GDK_EVENT_PROPAGATE;
  if (layer && anim_layer_opens (layer)
      && anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED) == (key == GDK_KEY_Right))
    pb_editor_toggle_switch (self->editor, layer->id, ANIM_PARAM_COLLAPSED);
  return GDK_EVENT_STOP;
}

gboolean
pb_layers_docker_focus_current (PbLayersDocker *self)
{
  pb_list_view_reveal_selected (self->view);
  for (GtkWidget *row = gtk_widget_get_first_child (self->view); row; row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_get_mapped (self->view) && gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED)
      return gtk_widget_grab_focus (row);
  return FALSE;
}

gboolean
pb_layers_docker_pop_up_menu (PbLayersDocker *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  graphene_rect_t row;

  if (!focus || !gtk_widget_is_ancestor (focus, GTK_WIDGET (self))
      || !gtk_widget_compute_bounds (focus, GTK_WIDGET (self), &row))
    return FALSE;

  g_autoptr (GMenu) menu = pb_menu_new (pb_menu_for_layer (pb_editor_get_layer (self->editor)));

  pb_menu_pop_up (GTK_WIDGET (self), menu, row.origin.x, row.origin.y + row.size.height);
  return TRUE;
}

static void
pb_layers_docker_dispose (GObject *object)
{
  g_clear_object (&PB_LAYERS_DOCKER (object)->editor);
  G_OBJECT_CLASS (pb_layers_docker_parent_class)->dispose (object);
}

static void
pb_layers_docker_class_init (PbLayersDockerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_layers_docker_dispose;
}

static void
pb_layers_docker_init (PbLayersDocker *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
  self->ids = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->ids));
  gtk_single_selection_set_autoselect (self->selection, FALSE);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  self->view = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->view, keys);
  gtk_widget_add_css_class (self->view, "layers");
  pb_widget_set_name (self->view, _ ("Layer list"));
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "min-content-height", 84,
                                "hexpand", TRUE, "vexpand", TRUE, NULL));
}
