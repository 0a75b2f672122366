#include "dockers/split.h"

#include "dockers/docker.h"

#define KEEPER "pb-split"

typedef struct
{
  int least, most, total;
} Room;

typedef struct
{
  PbSplit split;
  GSettings *settings;
  Room room; /* when the handle was last placed */
  int position;
} Keeper;

static void
keeper_free (gpointer keeper)
{
  g_object_unref (((Keeper *) keeper)->settings);
  g_free (keeper);
}

static Room
measure_room (GtkPaned *paned)
{
  Room room = { .total = gtk_widget_get_size (GTK_WIDGET (paned),
                                              gtk_orientable_get_orientation (GTK_ORIENTABLE (paned))) };

  g_object_get (paned, "min-position", &room.least, "max-position", &room.most, NULL);
  return room;
}

static gboolean
is_collapsed (GtkWidget *child)
{
  return PB_IS_DOCKER (child) && !pb_docker_is_open (PB_DOCKER (child));
}

/* It is its own inverse. The handle counts as part of the second child. */
static int
position_for (const Keeper *keeper, int size)
{
  return keeper->split.of_start ? size : keeper->room.total - size;
}

static int
choose_position (GtkPaned *paned, const Keeper *keeper)
{
  int size = g_settings_get_int (keeper->settings, keeper->split.key);
  Room room = keeper->room;

  if (is_collapsed (gtk_paned_get_start_child (paned)))
    return room.least;
  if (is_collapsed (gtk_paned_get_end_child (paned)))
    return room.most;
  if (size > 0)
    return position_for (keeper, size);
  if (keeper->split.of_start)
    return room.least;
  return room.most - (int) (MAX (room.most - keeper->split.enough, 0) * keeper->split.share);
}

static void
place_handle (GtkPaned *paned)
{
  Keeper *keeper = g_object_get_data (G_OBJECT (paned), KEEPER);

  if (!gtk_paned_get_start_child (paned) || !gtk_paned_get_end_child (paned))
    return;
  keeper->room = measure_room (paned);
  if (keeper->room.most > keeper->room.total) /* it has not been laid out with both children yet */
    return;

  int position = choose_position (paned, keeper);

  keeper->position = CLAMP (position, keeper->room.least, keeper->room.most);
  gtk_paned_set_position (paned, keeper->position);
}

/* If the room is the same, it was the user who moved the handle. */
static void
on_moved (GtkPaned *paned)
{
  Keeper *keeper = g_object_get_data (G_OBJECT (paned), KEEPER);
  Room room = measure_room (paned);
  int position = gtk_paned_get_position (paned);

  if (room.least != keeper->room.least || room.most != keeper->room.most || room.total != keeper->room.total)
    place_handle (paned);
  else if (position == keeper->position)
    return;
  else if (is_collapsed (gtk_paned_get_start_child (paned)) || is_collapsed (gtk_paned_get_end_child (paned)))
    gtk_paned_set_position (paned, keeper->position);
  else
    g_settings_set_int (keeper->settings, keeper->split.key, position_for (keeper, position));
}

/* GTK 4.8 goes on taking presses where the handle last was, after a child is hidden, and so would lose strokes.
 */
static void
heed_pointer (GtkPaned *paned)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (paned));
  GtkWidget *start = gtk_paned_get_start_child (paned);
  GtkWidget *end = gtk_paned_get_end_child (paned);
  gboolean has_handle = start && end && gtk_widget_get_visible (start) && gtk_widget_get_visible (end);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE (controller))
        gtk_event_controller_set_propagation_phase (controller,
                                                    has_handle ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
    }
}

void
pb_split_remember (GtkPaned *paned, GSettings *settings, PbSplit split)
{
  GtkWidget *const children[] = { gtk_paned_get_start_child (paned), gtk_paned_get_end_child (paned) };
  g_autofree char *changed = g_strconcat ("changed::", split.key, NULL);

  g_object_set_data_full (G_OBJECT (paned), KEEPER,
                          g_memdup2 (&(Keeper){ split, g_object_ref (settings) }, sizeof (Keeper)),
                          keeper_free);
  /* A narrow handle would take the presses of the controls up to 15 pixels from it. */
  gtk_paned_set_wide_handle (paned, TRUE);
  g_object_set (paned, "shrink-start-child", FALSE, "shrink-end-child", FALSE, "resize-start-child",
                !split.of_start, "resize-end-child", split.of_start, NULL);
  g_signal_connect (paned, "notify::position", G_CALLBACK (on_moved), NULL);
  g_signal_connect (paned, "notify::min-position", G_CALLBACK (on_moved), NULL);
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (on_moved), NULL);
  g_signal_connect_object (settings, changed, G_CALLBACK (place_handle), paned, G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    {
      g_signal_connect_object (children[i], "notify::visible", G_CALLBACK (heed_pointer), paned,
                               G_CONNECT_SWAPPED);
      if (PB_IS_DOCKER (children[i]))
        g_signal_connect_object (children[i], "notify::open", G_CALLBACK (place_handle), paned,
                                 G_CONNECT_SWAPPED);
    }
  heed_pointer (paned);
}
