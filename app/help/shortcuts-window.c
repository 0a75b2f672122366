/* Every key as it is set now, by the groups of the menus. GtkShortcutsWindow can be filled only from XML before
 * GTK 4.14, and would need nine pages on a small screen. */
#include "dialogs/closing.h"
#include "help/help.h"
#include "help/helper-window.h"
#include "widgets/buttons.h"
#include "widgets/catalogue.h"
#include "widgets/commands.h"
#include "widgets/shortcuts.h"

#include <glib/gi18n.h>

#define N_COLUMNS 3

static const struct
{
  const char *title, *how;
} gestures[] = {
  { N_ ("Pan the view"), N_ ("Middle drag") },          { N_ ("Zoom"), N_ ("Wheel or pinch") },
  { N_ ("Turn the view"), N_ ("Shift while panning") }, { N_ ("Pick a colour"), N_ ("Ctrl+click") },
  { N_ ("Erase"), N_ ("The pen’s other end") },
};

typedef struct
{
  GtkBox *boxes[N_COLUMNS];
  int rows[N_COLUMNS];
  int current;
} Columns;

/* In the shortest column. */
static void
start_group (Columns *columns, const char *title)
{
  columns->current = 0;
  for (int i = 0; i < N_COLUMNS; i++)
    if (columns->rows[i] < columns->rows[columns->current])
      columns->current = i;
  gtk_box_append (columns->boxes[columns->current],
                  g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "margin-top", 14,
                                "margin-bottom", 3, "css-classes", (const char *[]){ "heading", NULL }, NULL));
  columns->rows[columns->current] += 2;
}

static void
add_row (Columns *columns, const char *title, const char *keys)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                               "wrap", TRUE, NULL));
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", keys, "valign", GTK_ALIGN_CENTER,
                                               "css-classes", (const char *[]){ "keys", NULL }, NULL));
  gtk_box_append (columns->boxes[columns->current], row);
  columns->rows[columns->current]++;
}

/* A title such as “Loop” needs its submenu's to be understood. */
static char *
dup_title (const PbEntry *entry)
{
  const char *innermost = g_strrstr (entry->place, "› ");

  /* Translators: a submenu's title, and that of one of its items */
  return innermost && !strchr (entry->title, ' ')
             ? g_strdup_printf (_ ("%s: %s"), innermost + strlen ("› "), entry->title)
             : g_strdup (entry->title);
}

static void
add_commands (Columns *columns, gboolean held)
{
  GArray *entries = pb_catalogue_get ();
  const char *group = NULL;

  for (guint i = 0; i < entries->len; i++)
    {
      const PbEntry *entry = &g_array_index (entries, PbEntry, i);
      g_autofree char *keys = pb_shortcuts_dup_label (entry->action);
      g_autofree char *title = dup_title (entry);

      if (!keys || pb_command_is_held (entry->action) != held)
        continue;
      if (entry->group != group)
        start_group (columns, group = entry->group);
      add_row (columns, title, keys);
    }
}

static GtkWidget *
sheet_new (void)
{
  GtkWidget *sheet = g_object_new (GTK_TYPE_BOX, "spacing", 30, "homogeneous", TRUE, "margin-start", 20,
                                   "margin-end", 20, "margin-bottom", 20, NULL);
  Columns columns = { 0 };

  for (int i = 0; i < N_COLUMNS; i++)
    {
      columns.boxes[i] = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
      gtk_box_append (GTK_BOX (sheet), GTK_WIDGET (columns.boxes[i]));
    }
  add_commands (&columns, TRUE);
  start_group (&columns, _ ("Pen and Mouse"));
  for (gsize i = 0; i < G_N_ELEMENTS (gestures); i++)
    add_row (&columns, _ (gestures[i].title), _ (gestures[i].how));
  add_commands (&columns, FALSE);
  return sheet;
}

static void
change_shortcuts (GtkWindow *window)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (window));

  gtk_window_destroy (window);
  gtk_widget_activate_action (parent, "win.preferences-page", "s", "shortcuts");
}

void
pb_shortcuts_window_show (GtkWindow *parent)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", sheet_new (), "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "vexpand", TRUE, NULL);
  GtkWidget *change = gtk_button_new_with_mnemonic (_ ("_Change…"));
  GtkWindow *window = pb_helper_window_new (parent, _ ("Keyboard Shortcuts"), scroller, change);

  g_object_set (window, "modal", TRUE, "default-width", 1180, "default-height", 680, NULL);
  pb_widget_set_name (scroller, _ ("Keyboard Shortcuts"));
  pb_dialog_keep_for_response (window, NULL, NULL);
  g_signal_connect_swapped (change, "clicked", G_CALLBACK (change_shortcuts), window);
  gtk_window_present (window);
  gtk_widget_grab_focus (scroller);
}
