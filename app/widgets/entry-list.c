#include "widgets/entry-list.h"

#include "widgets/buttons.h"
#include "widgets/catalogue.h"
#include "widgets/shortcuts.h"
#include "widgets/string-list.h"

#include <glib/gi18n.h>

#define ACTION "pb-action"

struct _PbEntryList
{
  GtkBox parent_instance;

  PbEntryRankFunc rank;
  gpointer data;
  GtkWidget *search, *view, *nothing;
  GtkStringList *actions;
  GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE (PbEntryList, pb_entry_list, GTK_TYPE_BOX)

static guint chosen_signal;

typedef struct
{
  const char *action;
  int match, rank;
} Found;

static int
compare_found (gconstpointer first, gconstpointer second)
{
  const Found *a = first;
  const Found *b = second;

  return a->match != b->match ? b->match - a->match : b->rank - a->rank;
}

/* A command is also found by its keys, as they are shown. */
static int
match (const PbEntry *entry, const char *text)
{
  g_autofree char *keys = *text ? pb_shortcuts_dup_label (entry->action) : NULL;
  int by_words = *text ? pb_entry_match (entry, text) : 1;

  return keys && g_ascii_strcasecmp (keys, text) == 0 ? G_MAXINT16 : by_words;
}

static void
search (PbEntryList *self)
{
  GArray *entries = pb_catalogue_get ();
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->search))));
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Found));
  g_autoptr (GPtrArray) actions = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < entries->len; i++)
    {
      const PbEntry *entry = &g_array_index (entries, PbEntry, i);
      Found one = { entry->action, match (entry, text),
                    self->rank ? self->rank (entry->action, self->data) : 1 };

      if (one.match > 0 && one.rank > 0)
        g_array_append_val (found, one);
    }
  g_array_sort (found, compare_found); /* which is stable */
  for (guint i = 0; i < found->len; i++)
    g_ptr_array_add (actions, (gpointer) g_array_index (found, Found, i).action);
  pb_string_list_set (self->actions, (const char *const *) actions->pdata);
  gtk_single_selection_set_selected (self->selection, 0);
  gtk_widget_set_visible (self->nothing, found->len == 0);
  pb_list_view_reveal_selected (self->view);
}

static void
choose (PbEntryList *self, guint position)
{
  const char *action = gtk_string_list_get_string (self->actions, position);

  if (action)
    g_signal_emit (self, chosen_signal, 0, pb_catalogue_find (action)->action);
}

static void
choose_selected (PbEntryList *self)
{
  choose (self, gtk_single_selection_get_selected (self->selection));
}

/* The focus stays in the search, whose description tells a screen reader what Enter would choose. */
static void
describe_selected (PbEntryList *self)
{
  const char *action =
      gtk_string_list_get_string (self->actions, gtk_single_selection_get_selected (self->selection));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->search), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  action ? pb_catalogue_find (action)->title : "", -1);
}

static gboolean
on_key_pressed (PbEntryList *self, guint key)
{
  int step =
      (key == GDK_KEY_Down) - (key == GDK_KEY_Up) + 8 * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
  int count = (int) g_list_model_get_n_items (G_LIST_MODEL (self->actions));

  if (step == 0 || count == 0)
    return GDK_EVENT_PROPAGATE;

  int position = (int) gtk_single_selection_get_selected (self->selection) + step;

  gtk_single_selection_set_selected (self->selection, (guint) CLAMP (position, 0, count - 1));
  pb_list_view_reveal_selected (self->view);
  return GDK_EVENT_STOP;
}

static void
show_keys (GObject *label)
{
  const char *action = g_object_get_data (label, ACTION);
  g_autofree char *keys = action ? pb_shortcuts_dup_label (action) : NULL;
  gboolean is_changed = action && pb_shortcuts_is_changed (action);

  gtk_label_set_text (GTK_LABEL (label), keys ? keys : _ ("None"));
  gtk_widget_set_visible (GTK_WIDGET (label), keys || is_changed);
  (is_changed ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (label), "changed");
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *keys = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, "css-classes",
                                  (const char *[]){ "keys", NULL }, NULL);

  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                               PANGO_ELLIPSIZE_START, "max-width-chars", 1, "css-classes",
                                               (const char *[]){ "dim-label", "caption", NULL }, NULL));
  gtk_box_append (GTK_BOX (row), keys);
  pb_shortcuts_watch (keys, G_CALLBACK (show_keys));
  gtk_list_item_set_child (item, row);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);
  GtkWidget *title = gtk_widget_get_first_child (row);
  GObject *keys = G_OBJECT (gtk_widget_get_last_child (row));
  const PbEntry *entry = pb_catalogue_find (gtk_string_object_get_string (gtk_list_item_get_item (item)));

  gtk_label_set_text (GTK_LABEL (title), entry->title);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (title)), entry->place);
  g_object_set_data (keys, ACTION, (gpointer) entry->action);
  show_keys (keys);
  gtk_widget_set_focus_on_click (gtk_widget_get_parent (row), FALSE);
}

static void
on_map (PbEntryList *self)
{
  gtk_widget_grab_focus (self->search);
}

static void
pb_entry_list_class_init (PbEntryListClass *class)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "entrylist");
  chosen_signal = g_signal_new ("chosen", PB_TYPE_ENTRY_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING | G_SIGNAL_TYPE_STATIC_SCOPE);
}

static GtkWidget *
results_new (PbEntryList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "vexpand", TRUE, NULL);

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  self->actions = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->actions));
  self->view = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  self->nothing = g_object_new (GTK_TYPE_LABEL, "label", _ ("No command has those words"), "css-classes",
                                (const char *[]){ "dim-label", NULL }, NULL);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (self->view), TRUE);
  pb_widget_set_name (self->view, _ ("Commands"));
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (choose), self);
  g_signal_connect_object (self->selection, "notify::selected-item", G_CALLBACK (describe_selected), self,
                           G_CONNECT_SWAPPED);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                              "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->nothing);
  return overlay;
}

static void
pb_entry_list_init (PbEntryList *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->search =
      g_object_new (GTK_TYPE_ENTRY, "primary-icon-name", "pb-search-symbolic", "primary-icon-activatable",
                    FALSE, "placeholder-text", _ ("Search the commands"), NULL);
  pb_widget_set_name (self->search, _ ("Search the commands"));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (self->search, keys);
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (search), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (choose_selected), self);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
  gtk_box_append (GTK_BOX (self), self->search);
  gtk_box_append (GTK_BOX (self), results_new (self));
}

GtkWidget *
pb_entry_list_new (PbEntryRankFunc rank, gpointer data)
{
  PbEntryList *self = g_object_new (PB_TYPE_ENTRY_LIST, NULL);

  self->rank = rank;
  self->data = data;
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
  g_signal_connect (self, "realize", G_CALLBACK (search), NULL);
  return GTK_WIDGET (self);
}
