#include "layers/layer-row.h"

#include "doc/edit-layers.h"
#include "doc/strip.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

#define INDENT 12
#define MAX_INDENTS 6
#define EXPANDER_WIDTH 26

typedef struct
{
  int param;
  int faint_when; /* the value, or -1 for never */
  const char *title;
  const char *icons[2]; /* off, on */
} Switch;

enum
{
  VISIBLE,
  COLLAPSED,
  ONION_SKINS,
  MUTED,
  LOCKED,
  N_SWITCHES
};

static const Switch switches[N_SWITCHES] = {
  [VISIBLE] = { ANIM_PARAM_VISIBLE, FALSE, N_ ("Visible"), { "hidden", "visible" } },
  [COLLAPSED] = { ANIM_PARAM_COLLAPSED, -1, N_ ("Collapsed"), { "open", "closed" } },
  [ONION_SKINS] = { ANIM_PARAM_ONION_SKINS, FALSE, N_ ("Onion Skins of This Layer"), { "no-onion", "onion" } },
  [MUTED] = { ANIM_STRIP_PARAM_MUTED, TRUE, N_ ("Muted"), { "audible", "muted" } },
  [LOCKED] = { ANIM_PARAM_LOCKED, FALSE, N_ ("Locked"), { "unlocked", "locked" } },
};

struct _PbLayerRow
{
  GtkBox parent_instance;

  PbEditor *editor;
  AnimId layer;
  GtkWidget *buttons[N_SWITCHES];
  GtkWidget *indent, *icon, *name;
};

G_DEFINE_FINAL_TYPE (PbLayerRow, pb_layer_row, GTK_TYPE_BOX)

static void
show_kind (PbLayerRow *self, const AnimKind *kind)
{
  g_autofree char *icon = kind->icon ? g_strdup_printf ("pb-%s-symbolic", kind->icon) : NULL;

  gtk_widget_set_visible (self->icon, icon != NULL);
  gtk_widget_set_tooltip_text (self->icon, _ (kind->title));
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (self->icon)), icon) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), icon);
}

/* A sound has it in place of the eye. */
static void
place_mute_switch (PbLayerRow *self, AnimLayer *layer)
{
  gboolean is_sound = layer->kind == &anim_kind_sound;

  gtk_widget_set_visible (self->buttons[VISIBLE],
                          !is_sound && anim_kind_uses_param (layer->kind, ANIM_PARAM_VISIBLE));
  gtk_widget_set_visible (self->buttons[MUTED], anim_layer_has_sound (layer));
  gtk_box_reorder_child_after (GTK_BOX (self), self->buttons[MUTED],
                               self->buttons[is_sound ? VISIBLE : ONION_SKINS]);
}

static void
update (PbLayerRow *self, guint changes)
{
  AnimPath path = { .length = 0 };

  if (pb_editor_is_playing (self->editor))
    changes &= ~PB_CHANGE_FRAME;
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_FRAME | PB_CHANGE_LAYER | PB_CHANGE_VIEW | PB_CHANGE_PLAYING)
      && self->layer != ANIM_NO_ID)
    path = anim_doc_find_path (pb_editor_get_doc (self->editor), self->layer);
  if (path.length == 0)
    return;

  AnimLayer *layer = path.layers[path.length - 1];
  int depth = MIN (path.length - 2, MAX_INDENTS) + layer->kind->is_mask;
  gboolean opens = anim_layer_opens (layer);

  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (self->name)), layer->name))
    {
      gtk_label_set_text (GTK_LABEL (self->name), layer->name);
      pb_widget_set_name (gtk_widget_get_parent (GTK_WIDGET (self)), layer->name);
    }
  gtk_widget_set_size_request (
      self->indent, depth * INDENT + (depth > 0 && !opens && !layer->kind->is_mask ? EXPANDER_WIDTH : 0), -1);
  gtk_widget_set_visible (self->buttons[COLLAPSED], opens);
  gtk_widget_set_visible (self->buttons[ONION_SKINS], anim_kind_uses_param (layer->kind, ANIM_PARAM_ONION_SKINS)
                                                          && (anim_layer_has_keys (layer) || opens));
  show_kind (self, layer->kind);
  place_mute_switch (self, layer);
  for (int i = 0; i < N_SWITCHES; i++)
    {
      gboolean on = gtk_widget_get_visible (self->buttons[i])
                    && pb_editor_get_switch (self->editor, layer, switches[i].param);

      pb_icon_button_set_icon (self->buttons[i], switches[i].icons[on]);
      gtk_widget_set_opacity (self->buttons[i], on == switches[i].faint_when ? 0.4 : 1);
      gtk_accessible_update_state (GTK_ACCESSIBLE (self->buttons[i]), GTK_ACCESSIBLE_STATE_PRESSED, on, -1);
    }
}

void
pb_layer_row_set_layer (PbLayerRow *self, AnimId layer)
{
  self->layer = layer;
  update (self, PB_CHANGE_DOC);
}

static AnimLayer *
get_layer (PbLayerRow *self)
{
  return anim_doc_get_layer (pb_editor_get_doc (self->editor), self->layer);
}

static void
on_switch_clicked (PbLayerRow *self, GtkWidget *button)
{
  for (int i = 0; i < N_SWITCHES; i++)
    if (button == self->buttons[i])
      pb_editor_toggle_switch (self->editor, self->layer, switches[i].param);
}

static void
on_pressed (PbLayerRow *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (picked && gtk_widget_get_ancestor (picked, GTK_TYPE_BUTTON))
    return;
  pb_focus_go_home (GTK_WIDGET (self));
  pb_editor_go_to_layer (self->editor, self->layer);
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY)
    {
      /* On the docker, which outlives a row that the menu deletes. */
      GtkWidget *docker =
          gtk_widget_get_parent (gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_SCROLLED_WINDOW));
      g_autoptr (GMenu) menu = pb_menu_new (pb_menu_for_layer (get_layer (self)));

      gtk_widget_translate_coordinates (GTK_WIDGET (self), docker, x, y, &x, &y);
      pb_menu_pop_up (docker, menu, x, y);
    }
}

static void
on_released (PbLayerRow *self, int n_presses, double x, double y)
{
  if (n_presses == 2 && gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) == self->name)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.rename-layer", NULL);
}

static GdkContentProvider *
on_drag_prepare (PbLayerRow *self, double x, double y, GtkDragSource *source)
{
  g_autoptr (GdkPaintable) icon = gtk_widget_paintable_new (self->name);

  gtk_drag_source_set_icon (source, icon, -8, -8);
  return gdk_content_provider_new_typed (PB_TYPE_LAYER_ROW, self);
}

typedef enum
{
  DROP_ABOVE,
  DROP_INSIDE,
  DROP_BELOW,
  DROP_NOWHERE
} Drop;

static Drop
drop_at (PbLayerRow *self, double y)
{
  double part = y / gtk_widget_get_height (GTK_WIDGET (self));
  AnimLayer *dragged = pb_editor_get_layer (self->editor);

  if (dragged && anim_layer_can_hold (get_layer (self), dragged->kind)
      && (dragged->kind->is_mask || (part > 0.3 && part < 0.8)))
    return DROP_INSIDE;
  return part < 0.5 ? DROP_ABOVE : DROP_BELOW;
}

static void
show_drop (PbLayerRow *self, Drop drop)
{
  static const char *const classes[] = { "drop-above", "drop-inside", "drop-below" };

  for (Drop each = DROP_ABOVE; each < DROP_NOWHERE; each++)
    (each == drop ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self), classes[each]);
}

static GdkDragAction
on_drop_motion (PbLayerRow *self, double x, double y)
{
  show_drop (self, get_layer (self) ? drop_at (self, y) : DROP_NOWHERE);
  return GDK_ACTION_MOVE;
}

static void
on_drop_leave (PbLayerRow *self)
{
  show_drop (self, DROP_NOWHERE);
}

static gboolean
on_drop (PbLayerRow *self, const GValue *value, double x, double y)
{
  PbLayerRow *dragged = g_value_get_object (value);

  show_drop (self, DROP_NOWHERE);
  if (!dragged || dragged == self || dragged->editor != self->editor || !get_layer (self))
    return FALSE;

  AnimPlace place = anim_doc_place_above (pb_editor_get_doc (self->editor), self->layer);

  if (drop_at (self, y) == DROP_INSIDE)
    place = (AnimPlace){ self->layer, G_MAXINT };
  else if (drop_at (self, y) == DROP_BELOW)
    place.index--;
  /* The press chose the dragged layer. Its row may have been reused for another since, if the list scrolled. */
  return gtk_widget_activate_action (GTK_WIDGET (self), "win.move-layer", "(uui)",
                                     pb_editor_get_cursor (self->editor).layer, place.parent, place.index);
}

static void
add_controllers (PbLayerRow *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkDragSource *source = gtk_drag_source_new ();
  GtkDropTarget *target = gtk_drop_target_new (PB_TYPE_LAYER_ROW, GDK_ACTION_MOVE);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (on_drag_prepare), self);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_drop_motion), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (on_drop_leave), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

static void
pb_layer_row_dispose (GObject *object)
{
  PB_LAYER_ROW (object)->layer = ANIM_NO_ID;
  g_clear_object (&PB_LAYER_ROW (object)->editor);
  G_OBJECT_CLASS (pb_layer_row_parent_class)->dispose (object);
}

static void
pb_layer_row_class_init (PbLayerRowClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_layer_row_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "layerrow");
}

static void
pb_layer_row_init (PbLayerRow *self)
{
  for (int i = 0; i < N_SWITCHES; i++)
    {
      self->buttons[i] = pb_icon_button_new ("visible", _ (switches[i].title));
      g_signal_connect_swapped (self->buttons[i], "clicked", G_CALLBACK (on_switch_clicked), self);
      gtk_box_append (GTK_BOX (self), self->buttons[i]);
    }
  self->indent = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                             "margin-start", 4, NULL);
  gtk_box_insert_child_after (GTK_BOX (self), self->indent, self->buttons[VISIBLE]);
  gtk_box_insert_child_after (GTK_BOX (self), self->name, self->buttons[COLLAPSED]);
  self->icon = g_object_new (GTK_TYPE_IMAGE, "margin-start", 4, "opacity", 0.7, NULL);
  gtk_box_insert_child_after (GTK_BOX (self), self->icon, self->buttons[COLLAPSED]);
  add_controllers (self);
}

GtkWidget *
pb_layer_row_new (PbEditor *editor)
{
  PbLayerRow *self = g_object_new (PB_TYPE_LAYER_ROW, NULL);

  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
