#include "base/budget.h"
#include "pixel/tile.h"
#include "preferences/pages.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

#define KEY "memory-budget"
#define MOST_MIB (1 << 20)
#define STEP_MIB 256

static int
get_budget (GSettings *settings)
{
  int chosen = g_settings_get_int (settings, KEY);

  return chosen > 0 ? MAX (chosen, ANIM_LEAST_BUDGET_MIB) : anim_budget_suggest_total ();
}

static void
apply (GSettings *settings)
{
  anim_budget_set_total (get_budget (settings));
}

void
pb_memory_follow_settings (GSettings *settings)
{
  g_signal_connect (settings, "changed::" KEY, G_CALLBACK (apply), NULL);
  apply (settings);
}

static void
on_value_changed (GtkSpinButton *button, GSettings *settings)
{
  g_settings_set_int (settings, KEY, gtk_spin_button_get_value_as_int (button));
  g_settings_apply (settings);
}

static void
show_use (AdwActionRow *row)
{
  AnimParcelStats stats = anim_parcels_get_stats ();
  g_autofree char *in_memory = g_format_size_full (stats.in_memory, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *on_disk = g_format_size_full (stats.on_disk, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *text = g_strdup_printf (_ ("%s in memory, and %s on disk"), in_memory, on_disk);

  adw_action_row_set_subtitle (row, text);
}

static void
shrink (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  anim_tiles_shrink ();
  anim_parcels_wait ();
  g_task_return_boolean (task, TRUE);
}

static void
on_shrunk (GObject *unused, GAsyncResult *result, gpointer row)
{
  show_use (row);
  g_object_unref (row);
}

static void
start_shrinking (AdwActionRow *row)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_shrunk, g_object_ref (row));

  g_task_run_in_thread (task, shrink);
}

AdwPreferencesPage *
pb_memory_page_new (GSettings *settings)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Memory"), "icon-name",
                                           "pb-settings-symbolic", NULL);
  AdwPreferencesGroup *group = g_object_new (
      ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Memory"), "description",
      _ ("Past the budget, drawings and undo steps move to disk, and fewer frames are kept ready to play. No drawing is ever dropped."),
      NULL);
  AdwActionRow *budget = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("Budget in MiB"), "subtitle",
                                       _ ("For each running copy of Pegbar"), NULL);
  AdwActionRow *use =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("Compressed drawings and undo steps"), NULL);
  GtkWidget *number = gtk_spin_button_new_with_range (ANIM_LEAST_BUDGET_MIB, MOST_MIB, STEP_MIB);

  g_object_set (number, "valign", GTK_ALIGN_CENTER, "value", (double) get_budget (settings), NULL);
  pb_widget_set_name (number, _ ("Memory budget"));
  g_signal_connect_object (number, "value-changed", G_CALLBACK (on_value_changed), settings, 0);
  g_signal_connect_object (number, "value-changed", G_CALLBACK (start_shrinking), use, G_CONNECT_SWAPPED);
  g_signal_connect (use, "map", G_CALLBACK (show_use), NULL);
  adw_action_row_add_suffix (budget, number);
  adw_preferences_group_add (group, GTK_WIDGET (budget));
  adw_preferences_group_add (group, GTK_WIDGET (use));
  adw_preferences_page_add (page, group);
  return page;
}
