#include "colour/swatches.h"

#include "colour/colour-model.h"
#include "editor/tools.h"
#include "widgets/buttons.h"

#define CELL 20

/* Farther than a pen slips in a tap. */
#define DRAG_THRESHOLD 12

struct _PbSwatches
{
  GtkWidget parent_instance;

  GSettings *settings;
  GArray *palette;
  int n_places;
  gboolean editable;
  int marked;
  int held, target; /* of a drag, or -1 */
};

G_DEFINE_FINAL_TYPE (PbSwatches, pb_swatches, GTK_TYPE_WIDGET)

static guint marked_signal, menu_signal, rename_signal, moved_signal;

static int
count_swatches (PbSwatches *self)
{
  return (int) self->palette->len;
}

static int
count_columns (int width)
{
  return MAX ((width + CELL * 2 / 3) / CELL, 1);
}

/* The cells are stretched or squeezed to fill the width. */
graphene_rect_t
pb_swatches_get_place (PbSwatches *self, int index)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int columns = count_columns (width);
  int left = index % columns * width / columns;
  int right = (index % columns + 1) * width / columns;
  int top = index / columns * CELL;

  return GRAPHENE_RECT_INIT ((float) left, (float) top, (float) (right - left), CELL);
}

/* It may lie past the last swatch. */
static int
place_at (PbSwatches *self, double x, double y)
{
  int width = MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1);
  int columns = count_columns (width);

  return (int) (fmax (y, 0) / CELL) * columns + CLAMP ((int) (x * columns / width), 0, columns - 1);
}

static int
swatch_at (PbSwatches *self, double x, double y)
{
  return place_at (self, x, y) < count_swatches (self) ? place_at (self, x, y) : -1;
}

static char *
describe (PbSwatches *self, int index)
{
  const AnimSwatch *swatch = anim_palette_get (self->palette, index);
  g_autofree char *colour = anim_rgb_to_string (swatch->rgb);

  return g_strconcat (swatch->name, *swatch->name ? "\n" : "", colour, NULL);
}

/* Of several swatches with one colour, that which was chosen keeps the mark. */
static void
update_mark (PbSwatches *self)
{
  guint32 rgb = anim_rgb_from_colour (pb_settings_get_colour (self->settings, "colour"));

  if (self->marked < 0 || self->marked >= count_swatches (self)
      || anim_palette_get (self->palette, self->marked)->rgb != rgb)
    self->marked = anim_palette_find (self->palette, rgb, NULL);

  g_autofree char *description = self->marked >= 0 ? describe (self, self->marked) : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, marked_signal, 0);
}

static void
choose (PbSwatches *self, int index)
{
  self->marked = index;
  pb_settings_set_colour (self->settings, "colour",
                          anim_rgb_to_colour (anim_palette_get (self->palette, index)->rgb));
  update_mark (self);
}

void
pb_swatches_set_palette (PbSwatches *self, GArray *palette)
{
  g_autoptr (GArray) earlier = self->palette;

  self->palette = g_array_ref (palette);
  self->held = self->target = -1;
  if (palette->len > earlier->len) /* one that has just been added */
    self->marked = count_swatches (self) - 1;
  if (palette->len != earlier->len)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  gtk_widget_set_focusable (GTK_WIDGET (self), palette->len > 0);
  update_mark (self);
}

int
pb_swatches_get_marked (PbSwatches *self)
{
  return self->marked;
}

static void
pb_swatches_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbSwatches *self = PB_SWATCHES (widget);
  GdkRGBA text;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &text);
  for (int i = 0; i < MAX (count_swatches (self), self->n_places); i++)
    {
      graphene_rect_t place = pb_swatches_get_place (self, i);

      /* A dot, since empty squares would be taken for a palette. */
      if (i >= count_swatches (self))
        graphene_rect_inset (&place, floorf (place.size.width / 2) - 1, CELL / 2.0F - 1);
      else
        graphene_rect_inset (&place, 1, 1);
      gtk_snapshot_append_color (snapshot, &(GdkRGBA){ text.red, text.green, text.blue, 0.3F }, &place);
      if (i >= count_swatches (self))
        continue;

      AnimColour colour = anim_rgb_to_colour (anim_palette_get (self->palette, i)->rgb);

      graphene_rect_inset (&place, 1, 1);
      gtk_snapshot_append_color (snapshot,
                                 &(GdkRGBA){ (float) colour.r, (float) colour.g, (float) colour.b, 1 }, &place);
    }
  if (self->marked >= 0)
    {
      graphene_rect_t place = pb_swatches_get_place (self, self->marked);

      pb_snapshot_colour_marker (snapshot, place, 3);
      graphene_rect_inset (&place, place.size.width / 2 - 3, place.size.height / 2 - 3);
      pb_snapshot_colour_marker (snapshot, place, 3);
    }
  if (self->target >= 0 && self->target != self->held)
    {
      graphene_rect_t place = pb_swatches_get_place (self, self->target);

      place.origin.x += self->target > self->held ? place.size.width - 3 : 0;
      place.size.width = 3;
      gtk_snapshot_append_color (snapshot, &text, &place);
    }
}

static void
ask_for_menu (PbSwatches *self, int index, double x, double y)
{
  self->held = -1;
  if (self->editable)
    g_signal_emit (self, menu_signal, 0, index, x, y);
}

/* A menu leaves the colour as it is, or a swatch could not be changed to it. */
static void
on_pressed (PbSwatches *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  int index = swatch_at (self, x, y);

  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY)
    ask_for_menu (self, index, x, y);
  else if (index >= 0)
    choose (self, index);
}

static void
on_released (PbSwatches *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  if (n_presses == 2 && self->editable && swatch_at (self, x, y) >= 0
      && gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY)
    g_signal_emit (self, rename_signal, 0, swatch_at (self, x, y));
}

/* A finger is left to scroll. */
static void
on_drag_begin (PbSwatches *self, double x, double y, GtkGestureSingle *gesture)
{
  self->held =
      self->editable && !gtk_gesture_single_get_current_sequence (gesture) ? swatch_at (self, x, y) : -1;
}

static void
on_drag_update (PbSwatches *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x = 0;
  double y = 0;

  if (self->held < 0 || (self->target < 0 && hypot (dx, dy) < DRAG_THRESHOLD))
    return;
  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->target = MIN (place_at (self, x + dx, y + dy), count_swatches (self) - 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (PbSwatches *self)
{
  if (self->held >= 0 && self->target >= 0)
    g_signal_emit (self, moved_signal, 0, self->held, self->target);
  self->held = self->target = -1;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_key (PbSwatches *self, guint key)
{
  int columns = count_columns (gtk_widget_get_width (GTK_WIDGET (self)));
  int by =
      (key == GDK_KEY_Right) - (key == GDK_KEY_Left) + columns * ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));
  graphene_rect_t place = pb_swatches_get_place (self, MAX (self->marked, 0));

  if (by != 0 && count_swatches (self) > 0)
    choose (self, self->marked < 0 ? 0 : CLAMP (self->marked + by, 0, count_swatches (self) - 1));
  else if (key == GDK_KEY_Return || key == GDK_KEY_space)
    ask_for_menu (self, self->marked, place.origin.x, place.origin.y + CELL);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
pb_swatches_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  PbSwatches *self = PB_SWATCHES (widget);
  int index = by_keyboard ? self->marked : swatch_at (self, x, y);

  if (index < 0)
    return GTK_WIDGET_CLASS (pb_swatches_parent_class)->query_tooltip (widget, x, y, by_keyboard, tooltip);

  g_autofree char *text = describe (self, index);
  graphene_rect_t place = pb_swatches_get_place (self, index);

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (
      tooltip, &(GdkRectangle){ (int) place.origin.x, (int) place.origin.y, (int) place.size.width, CELL });
  return TRUE;
}

static GtkSizeRequestMode
pb_swatches_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* Asked with no width in mind, it gives its least height: that of one row. */
static void
pb_swatches_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                     int *minimum_baseline, int *natural_baseline)
{
  PbSwatches *self = PB_SWATCHES (widget);
  int columns = count_columns (for_size);
  int rows = for_size < 0 ? 1 : (MAX (count_swatches (self), self->n_places) + columns - 1) / columns;

  *minimum = *natural =
      CELL * (orientation == GTK_ORIENTATION_VERTICAL ? MAX (rows, 1) : MAX (self->n_places / 2, 4));
}

static void
pb_swatches_dispose (GObject *object)
{
  g_clear_object (&PB_SWATCHES (object)->settings);
  g_clear_pointer (&PB_SWATCHES (object)->palette, g_array_unref);
  G_OBJECT_CLASS (pb_swatches_parent_class)->dispose (object);
}

static void
pb_swatches_class_init (PbSwatchesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pb_swatches_dispose;
  widget_class->get_request_mode = pb_swatches_get_request_mode;
  widget_class->measure = pb_swatches_measure;
  widget_class->snapshot = pb_swatches_snapshot;
  widget_class->query_tooltip = pb_swatches_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "swatches");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  marked_signal =
      g_signal_new ("marked", PB_TYPE_SWATCHES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  menu_signal = g_signal_new ("menu", PB_TYPE_SWATCHES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                              G_TYPE_INT, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  rename_signal = g_signal_new ("rename", PB_TYPE_SWATCHES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_INT);
  moved_signal = g_signal_new ("moved", PB_TYPE_SWATCHES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                               2, G_TYPE_INT, G_TYPE_INT);
}

static void
pb_swatches_init (PbSwatches *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->palette = anim_palette_new ();
  self->marked = self->held = self->target = -1;
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

GtkWidget *
pb_swatches_new (GSettings *settings, const char *accessible_name, int n_places, gboolean editable)
{
  PbSwatches *self = g_object_new (PB_TYPE_SWATCHES, "tooltip-text", accessible_name, NULL);

  self->settings = g_object_ref (settings);
  self->n_places = n_places;
  self->editable = editable;
  pb_widget_set_name (GTK_WIDGET (self), accessible_name);
  g_signal_connect_object (settings, "changed::colour", G_CALLBACK (update_mark), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
