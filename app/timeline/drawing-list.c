#include "timeline/drawing-list.h"

#include "widgets/buttons.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

#define LIST_WIDTH 230

/* The list's items are all alike: the one at each position stands for the layer's drawing at that index. */
struct _PbDrawingList
{
  GtkBox parent_instance;

  PbEditor *editor;
  PbThumbnails *thumbnails;
  GtkStringList *items;
  GtkWidget *empty, *scrolled;
  GPtrArray *rows; /* Row, those that are bound to an item */
};

typedef struct
{
  PbDrawingList *list;
  GtkListItem *item;
  GtkWidget *box, *picture, *name, *uses, *pin;
} Row;

G_DEFINE_FINAL_TYPE (PbDrawingList, pb_drawing_list, GTK_TYPE_BOX)

static AnimSheet *
get_sheet (PbDrawingList *self)
{
  AnimLayer *layer = pb_editor_get_layer (self->editor);

  return layer ? layer->sheet : NULL;
}

static AnimDrawing *
drawing_at (PbDrawingList *self, guint position)
{
  AnimSheet *sheet = get_sheet (self);

  return sheet && position < sheet->drawings->len ? sheet->drawings->pdata[position] : NULL;
}

static AnimDrawing *
drawing_of (const Row *row)
{
  return drawing_at (row->list, gtk_list_item_get_position (row->item));
}

static void
set_text (GtkWidget *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (label)), text))
    gtk_label_set_text (GTK_LABEL (label), text);
}

static void
update_row (Row *row)
{
  AnimDrawing *drawing = drawing_of (row);

  if (!drawing)
    return;

  int uses = anim_sheet_count_uses (get_sheet (row->list), drawing->id);
  gboolean pinned = anim_sheet_is_pinned (get_sheet (row->list), drawing->id);
  g_autofree char *text = uses > 0 ? g_strdup_printf (ngettext ("%d key", "%d keys", (gulong) uses), uses)
                                   : g_strdup (_ ("Not exposed"));

  set_text (row->name, drawing->name);
  set_text (row->uses, text);
  gtk_widget_set_opacity (row->pin, pinned ? 1 : 0.35);
  gtk_accessible_update_state (GTK_ACCESSIBLE (row->pin), GTK_ACCESSIBLE_STATE_PRESSED, pinned, -1);
  (drawing == pb_editor_get_drawing (row->list->editor, ANIM_NO_ID)
       ? gtk_widget_add_css_class
       : gtk_widget_remove_css_class) (row->box, "showing");
  gtk_widget_queue_draw (row->picture);
}

static void
update (PbDrawingList *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  AnimSheet *sheet = get_sheet (self);
  guint count = sheet ? sheet->drawings->len : 0;
  guint listed = g_list_model_get_n_items (G_LIST_MODEL (self->items));
  g_autofree const char **added = g_new0 (const char *, MAX (count, listed) - listed + 1);

  for (guint i = listed; i < count; i++)
    added[i - listed] = "";
  if (count != listed)
    gtk_string_list_splice (self->items, MIN (count, listed), listed - MIN (count, listed), added);
  gtk_widget_set_visible (self->empty, count == 0);
  gtk_widget_set_visible (self->scrolled, count > 0);
  for (guint i = 0; i < self->rows->len; i++)
    update_row (self->rows->pdata[i]);
}

static void
on_editor_changed (PbDrawingList *self, guint changes)
{
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER)
      || (changes & PB_CHANGE_FRAME && !pb_editor_is_playing (self->editor)))
    update (self);
}

/* GTK keeps many rows that are scrolled out of sight, and draws them too. */
static gboolean
is_in_sight (const Row *row)
{
  graphene_rect_t place;

  return gtk_widget_compute_bounds (row->box, row->list->scrolled, &place)
         && place.origin.y + place.size.height > 0
         && place.origin.y < (float) gtk_widget_get_height (row->list->scrolled);
}

static void
draw_picture (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Row *row = data;
  AnimDrawing *drawing = is_in_sight (row) ? drawing_of (row) : NULL;
  cairo_surface_t *picture =
      drawing ? pb_thumbnails_get (row->list->thumbnails, pb_editor_get_doc (row->list->editor), drawing)
              : NULL;

  if (!picture)
    return;
  cairo_set_source_surface (cr, picture, 0, 0);
  cairo_paint (cr);
}

static void
act_on (PbDrawingList *self, AnimDrawing *drawing, const char *action)
{
  if (drawing)
    gtk_widget_activate_action (GTK_WIDGET (self), action, "u", drawing->id);
}

static void
on_activate (PbDrawingList *self, guint position)
{
  act_on (self, drawing_at (self, position), "win.expose-drawing");
}

static void
on_pin_clicked (Row *row)
{
  act_on (row->list, drawing_of (row), "win.pin-drawing");
}

static void
on_context_click (Row *row, int n_presses, double x, double y)
{
  static const char *const actions[] = { "win.expose-drawing", "win.rename-drawing", "win.pin-drawing",
                                         "win.delete-drawing" };
  g_autoptr (GMenu) menu = g_menu_new ();
  AnimDrawing *drawing = drawing_of (row);

  for (gsize i = 0; drawing && i < G_N_ELEMENTS (actions); i++)
    {
      g_autofree char *command = g_strconcat (actions[i], "(uint32 0)", NULL);

      pb_menu_append (menu, _ (pb_commands_find (command)->title), actions[i],
                      g_variant_new_uint32 (drawing->id));
    }
  if (drawing && gtk_widget_translate_coordinates (row->box, GTK_WIDGET (row->list), x, y, &x, &y))
    pb_menu_pop_up (GTK_WIDGET (row->list), menu, x, y);
}

static void
on_setup (PbDrawingList *self, GtkListItem *item)
{
  Row *row = g_new0 (Row, 1);
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                                   "valign", GTK_ALIGN_CENTER, NULL);
  GtkGesture *context = gtk_gesture_click_new ();

  *row = (Row){ self,
                item,
                gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8),
                g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PB_THUMBNAIL_WIDTH, "content-height",
                              PB_THUMBNAIL_HEIGHT, NULL),
                g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "css-classes",
                              (const char *[]){ "caption", "dim-label", NULL }, NULL),
                pb_icon_button_new ("pin", _ ("Pin as an Onion Skin")) };
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (row->picture), draw_picture, row, NULL);
  gtk_box_append (GTK_BOX (texts), row->name);
  gtk_box_append (GTK_BOX (texts), row->uses);
  gtk_box_append (GTK_BOX (row->box), row->picture);
  gtk_box_append (GTK_BOX (row->box), texts);
  gtk_box_append (GTK_BOX (row->box), row->pin);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (context), GDK_BUTTON_SECONDARY);
  gtk_widget_add_controller (row->box, GTK_EVENT_CONTROLLER (context));
  g_signal_connect_swapped (context, "pressed", G_CALLBACK (on_context_click), row);
  g_signal_connect_swapped (row->pin, "clicked", G_CALLBACK (on_pin_clicked), row);
  g_object_set_data_full (G_OBJECT (row->box), "row", row, g_free);
  gtk_list_item_set_child (item, row->box);
}

static Row *
row_of (GtkListItem *item)
{
  return g_object_get_data (G_OBJECT (gtk_list_item_get_child (item)), "row");
}

static void
on_bind (PbDrawingList *self, GtkListItem *item)
{
  gtk_widget_set_focus_on_click (gtk_widget_get_parent (row_of (item)->box), FALSE);
  g_ptr_array_add (self->rows, row_of (item));
  update_row (row_of (item));
}

static void
on_unbind (PbDrawingList *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->rows, row_of (item));
}

static void
pb_drawing_list_finalize (GObject *object)
{
  PbDrawingList *self = PB_DRAWING_LIST (object);

  g_ptr_array_unref (self->rows);
  g_object_unref (self->thumbnails);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (pb_drawing_list_parent_class)->finalize (object);
}

static void
pb_drawing_list_class_init (PbDrawingListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_drawing_list_finalize;
}

static void
pb_drawing_list_init (PbDrawingList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->rows = g_ptr_array_new ();
  self->items = gtk_string_list_new (NULL);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), self);

  GtkWidget *view =
      gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->items))), factory);

  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (view), TRUE);
  gtk_widget_add_css_class (view, "drawings");
  pb_widget_set_name (view, _ ("Drawings of the layer"));
  g_signal_connect_swapped (view, "activate", G_CALLBACK (on_activate), self);
  self->scrolled = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "overlay-scrolling", FALSE, "hexpand", TRUE, NULL);
  self->empty = g_object_new (GTK_TYPE_LABEL, "label", _ ("This layer has no drawings"), "hexpand", TRUE,
                              "css-classes", (const char *[]){ "dim-label", NULL }, NULL);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scrolled)),
                           "value-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (self), self->scrolled);
  gtk_box_append (GTK_BOX (self), self->empty);
  g_object_set (self, "width-request", LIST_WIDTH, "hexpand", FALSE, NULL);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}

GtkWidget *
pb_drawing_list_new (PbEditor *editor, PbThumbnails *thumbnails)
{
  PbDrawingList *self = g_object_new (PB_TYPE_DRAWING_LIST, NULL);

  self->editor = g_object_ref (editor);
  self->thumbnails = g_object_ref (thumbnails);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (thumbnails, "ready", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
