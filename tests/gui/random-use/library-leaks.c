/* What GLib 2.74, GTK 4.8 and libadwaita 1.2 leak themselves. They have no frame pointers, so their stacks all
 * end at g_malloc, and a line in leaks.supp would hide Pegbar's leaks with theirs. Each is excused by itself
 * here. */
#include "random-use.h"
#include "wrap.h"

#define HAD_FOCUS "had-focus"

ANIM_WRAP (g_menu_append_section);
ANIM_WRAP (g_menu_append_submenu);
ANIM_WRAP (g_menu_prepend_section);
ANIM_WRAP (gdk_clipboard_read_value_async);

void leaks_begin_ignoring (void) __asm__("__lsan_disable") __attribute__ ((weak));
void leaks_end_ignoring (void) __asm__("__lsan_enable") __attribute__ ((weak));

static GPtrArray *lost; /* where LeakSanitizer can see them */

static void
ignore_leaks (gboolean ignore)
{
  if (leaks_begin_ignoring)
    (ignore ? leaks_begin_ignoring : leaks_end_ignoring) ();
}

/* GLib drops its first table of quarks, which it makes as it loads, when it outgrows it. */
static void
before_libraries_load (void)
{
  ignore_leaks (TRUE);
}

static void (*const run_first) (void)
    __attribute__ ((section (".preinit_array"), used)) = before_libraries_load;

void
finish_loading (void)
{
  ignore_leaks (FALSE);
}

/* GDK drops its task when the clipboard has nothing of the type. */
void
wrapped_gdk_clipboard_read_value_async (GdkClipboard *clipboard, GType type, int io_priority,
                                        GCancellable *cancellable, GAsyncReadyCallback callback,
                                        gpointer user_data)
{
  ignore_leaks (TRUE);
  real_gdk_clipboard_read_value_async (clipboard, type, io_priority, cancellable, callback, user_data);
  ignore_leaks (FALSE);
}

static void
excuse (gpointer object)
{
  stop_watching (object);
  g_ptr_array_add (lost, g_object_ref (object));
}

/* GTK never frees the sections of a menu that it has made widgets for, nor so their submenus. */
void
wrapped_g_menu_append_section (GMenu *menu, const char *label, GMenuModel *section)
{
  excuse (section);
  real_g_menu_append_section (menu, label, section);
}

void
wrapped_g_menu_prepend_section (GMenu *menu, const char *label, GMenuModel *section)
{
  excuse (section);
  real_g_menu_prepend_section (menu, label, section);
}

void
wrapped_g_menu_append_submenu (GMenu *menu, const char *label, GMenuModel *submenu)
{
  excuse (submenu);
  real_g_menu_append_submenu (menu, label, submenu);
}

static gboolean
on_unmap (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (values);
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root && gtk_widget_get_visible (GTK_WIDGET (root)) ? gtk_root_get_focus (root) : NULL;

  if (focus && (focus == widget || gtk_widget_is_ancestor (focus, widget)))
    g_object_set_data (G_OBJECT (widget), HAD_FOCUS, widget);
  return TRUE;
}

/* GTK takes a reference to a widget that is hidden or removed with the focus inside it, and loses that if the
 * same happens again before the next paint. A preferences window loses one to a group while it lists the rows.
 */
static gboolean
may_be_lost (gpointer object)
{
  return (g_object_get_data (object, HAD_FOCUS) || ADW_IS_PREFERENCES_GROUP (object))
         && !gtk_widget_get_parent (object);
}

/* It is emptied, so that what it holds is still checked. Pegbar's own hold on to things until they are
 * finalized, so theirs is dropped instead, once no job can be the one that has it. */
void
excuse_a_lost_widget (gboolean is_stuck)
{
  g_autoptr (GList) objects = list_survivors ();
  GList *link = objects;

  while (link && !may_be_lost (link->data))
    link = link->next;
  if (link && !g_str_has_prefix (G_OBJECT_TYPE_NAME (link->data), "Pb"))
    {
      excuse (link->data);
      g_object_run_dispose (link->data);
    }
  else if (link && is_stuck)
    g_object_unref (link->data);
}

void
expect_library_leaks (void)
{
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("unmap", GTK_TYPE_WIDGET), 0, on_unmap, NULL, NULL);
  lost = g_ptr_array_new ();
}
