#include "clips/clip-list.h"

#include "editor/editor-clips.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

#define PB_TYPE_CLIP_LIST (pb_clip_list_get_type ())
G_DECLARE_FINAL_TYPE (PbClipList, pb_clip_list, PB, CLIP_LIST, GtkBox)

struct _PbClipList
{
  GtkBox parent_instance;

  PbEditor *editor;
  GtkEditable *search;
  GtkListBox *list;
  GtkWidget *buttons;
  GArray *rows;      /* Row, as listed */
  GString *contents; /* stands for the rigs that they were made for */
};

typedef struct
{
  AnimClipRef ref;
  char *heading; /* may be NULL */
  char *folded;
  GtkWidget *widget;
  GtkLabel *details;
  AnimDoc *clip; /* that the details are of; may be NULL */
} Row;

G_DEFINE_FINAL_TYPE (PbClipList, pb_clip_list, GTK_TYPE_BOX)

static void
row_clear (gpointer data)
{
  Row *row = data;

  g_free (row->heading);
  g_free (row->folded);
  g_clear_pointer (&row->clip, anim_doc_unref);
}

static Row *
row_of (PbClipList *self, GtkListBoxRow *widget)
{
  return &g_array_index (self->rows, Row, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (widget), "row")));
}

static gboolean
matches (GtkListBoxRow *widget, gpointer list)
{
  PbClipList *self = list;
  g_autofree char *wanted = g_utf8_casefold (gtk_editable_get_text (self->search), -1);

  return strstr (row_of (self, widget)->folded, wanted) != NULL;
}

static void
add_heading (GtkListBoxRow *widget, GtkListBoxRow *before, gpointer self)
{
  const char *heading = row_of (self, widget)->heading;
  gboolean is_new = g_strcmp0 (heading, before ? row_of (self, before)->heading : NULL) != 0;

  heading = heading ? heading : _ ("Other Clips");
  gtk_list_box_row_set_header (
      widget,
      is_new ? g_object_new (GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                             "css-classes", (const char *[]){ "caption-heading", "dim-label", NULL }, NULL)
             : NULL);
}

static void
add_row (PbClipList *self, AnimLayer *rig, int index, gboolean names_rig)
{
  const AnimClipInfo *info = anim_library_get_info (anim_layer_get_library (rig), index);
  const char *group = info->group ? _ (info->group) : NULL;
  g_autofree char *words = g_strjoin (" ", info->name, group, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  Row row = { { rig->id, index },
              names_rig ? g_strjoin (" · ", rig->name, group, NULL) : g_strdup (group),
              g_utf8_casefold (words, -1),
              g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL),
              g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "dim-label", "numeric", NULL },
                            NULL) };

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", info->name, "xalign", 0.0, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "tooltip-text", info->name, NULL));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (row.details));
  gtk_widget_set_focus_on_click (row.widget, FALSE);
  g_object_set_data (G_OBJECT (row.widget), "row", GUINT_TO_POINTER (self->rows->len));
  g_array_append_val (self->rows, row);
  gtk_list_box_append (self->list, row.widget);
}

/* The groups come in the order of their first clips. */
static void
add_rig (PbClipList *self, AnimLayer *rig, gboolean names_rig)
{
  AnimLibrary *library = anim_layer_get_library (rig);
  int count = anim_library_count_clips (library);
  g_autofree gboolean *listed = g_new0 (gboolean, count);

  for (int first = 0; first < count; first++)
    for (int i = listed[first] ? count : first; i < count; i++)
      if (g_strcmp0 (anim_library_get_info (library, i)->group, anim_library_get_info (library, first)->group)
          == 0)
        {
          listed[i] = TRUE;
          add_row (self, rig, i, names_rig);
        }
}

static void
list_rigs (PbClipList *self)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (pb_editor_get_shot (self->editor));
  g_autoptr (GString) contents = g_string_new (NULL);

  for (guint i = 0; i < rigs->len; i++)
    {
      AnimLayer *rig = rigs->pdata[i];

      g_string_append_printf (contents, "%u %" G_GUINT64_FORMAT " %s\n", rig->id,
                              anim_layer_get_library (rig)->source->serial, rig->name);
    }
  if (g_string_equal (contents, self->contents))
    return;
  g_string_assign (self->contents, contents->str);
  while (self->rows->len > 0)
    {
      gtk_list_box_remove (self->list, g_array_index (self->rows, Row, self->rows->len - 1).widget);
      g_array_set_size (self->rows, self->rows->len - 1);
    }
  for (guint i = 0; i < rigs->len; i++)
    add_rig (self, rigs->pdata[i], rigs->len > 1);
}

static void
show_details (PbClipList *self, Row *row, gboolean files_changed)
{
  AnimLibrary *library =
      anim_layer_get_library (anim_doc_get_layer (pb_editor_get_shot (self->editor), row->ref.rig));
  AnimDoc *clip = anim_library_get_clip (library, row->ref.clip);

  if (clip == row->clip && !files_changed)
    return;

  gboolean edited = pb_editor_clip_is_unwritten (self->editor, library, row->ref.clip);
  int frames = (int) lround (anim_time_to_frames (anim_clip_get_length (clip), clip->rate));
  g_autofree char *rate = anim_rate_to_string (clip->rate);
  g_autofree char *text = g_strdup_printf ("%s%d", edited ? "● " : "", frames);
  g_autofree char *length =
      g_strdup_printf (ngettext ("%d frame at %s fps", "%d frames at %s fps", (gulong) frames), frames, rate);
  g_autofree char *tip = g_strjoin ("\n", length, edited ? _ ("Edited, and not saved back") : NULL, NULL);

  g_clear_pointer (&row->clip, anim_doc_unref);
  row->clip = anim_doc_ref (clip);
  gtk_label_set_text (row->details, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row->details), tip);
}

static void
on_editor_changed (PbClipList *self, guint changes)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER | PB_CHANGE_FILE)))
    return;

  AnimClipRef current = pb_editor_get_clip (self->editor);
  GtkWidget *chosen = NULL;

  list_rigs (self);
  for (guint i = 0; i < self->rows->len; i++)
    {
      Row *row = &g_array_index (self->rows, Row, i);

      show_details (self, row, (changes & PB_CHANGE_FILE) != 0);
      if (row->ref.rig == current.rig && row->ref.clip == current.clip)
        chosen = row->widget;
    }
  gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (chosen));
  gtk_widget_set_sensitive (self->buttons, chosen != NULL);
}

static void
on_activated (PbClipList *self, GtkListBoxRow *widget)
{
  AnimClipRef ref = row_of (self, widget)->ref;

  pb_editor_run (self->editor, "open-clip", g_variant_new ("(ui)", ref.rig, ref.clip));
}

static void
open_first (PbClipList *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (matches (GTK_LIST_BOX_ROW (g_array_index (self->rows, Row, i).widget), self))
      {
        on_activated (self, GTK_LIST_BOX_ROW (g_array_index (self->rows, Row, i).widget));
        break;
      }
  pb_focus_go_home (GTK_WIDGET (self));
}

static void
pb_clip_list_finalize (GObject *object)
{
  PbClipList *self = PB_CLIP_LIST (object);

  g_array_unref (self->rows);
  g_string_free (self->contents, TRUE);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (pb_clip_list_parent_class)->finalize (object);
}

static void
pb_clip_list_class_init (PbClipListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_clip_list_finalize;
}

static void
add_button (PbClipList *self, const char *label, const char *action, const char *tooltip)
{
  gtk_box_append (GTK_BOX (self->buttons), g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action,
                                                         "tooltip-text", tooltip, "hexpand", TRUE, NULL));
}

static void
pb_clip_list_init (PbClipList *self)
{
  GtkWidget *top =
      g_object_new (GTK_TYPE_BOX, "spacing", 4, "css-classes", (const char *[]){ "clip-bar", NULL }, NULL);

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->contents = g_string_new (NULL);
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find a clip"), "hexpand", TRUE,
                               "width-chars", 6, NULL);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "css-classes", (const char *[]){ "clip-list", NULL }, NULL);
  pb_widget_set_name (GTK_WIDGET (self->list), _ ("Clip list"));
  self->buttons =
      g_object_new (GTK_TYPE_BOX, "spacing", 4, "css-classes", (const char *[]){ "clip-bar", NULL }, NULL);
  g_array_set_clear_func (self->rows, row_clear);
  pb_widget_set_name (GTK_WIDGET (self->search), _ ("Find a clip"));
  gtk_list_box_set_filter_func (self->list, matches, self, NULL);
  gtk_list_box_set_header_func (self->list, add_heading, self, NULL);
  gtk_list_box_set_placeholder (self->list,
                                g_object_new (GTK_TYPE_LABEL, "label", _ ("No clips"), "css-classes",
                                              (const char *[]){ "dim-label", NULL }, NULL));
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (gtk_list_box_invalidate_filter), self->list);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (open_first), self);
  g_signal_connect (self->search, "stop-search", G_CALLBACK (pb_focus_go_home), NULL);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_activated), self);
  add_button (self, _ ("Use Alone"), "win.use-only-clip",
              _ ("Puts this clip on the timeline in place of the rig’s others"));
  add_button (self, _ ("Append"), "win.append-clip", _ ("Puts this clip on the timeline after the last bar"));
  gtk_box_append (GTK_BOX (top), GTK_WIDGET (self->search));
  gtk_box_append (GTK_BOX (top), pb_menu_button_new (PB_CLIPS_MENU, "menu", _ ("Clips Menu")));
  gtk_menu_button_set_direction (GTK_MENU_BUTTON (gtk_widget_get_last_child (top)), GTK_ARROW_DOWN);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), top);
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand", TRUE,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_box_append (GTK_BOX (self), self->buttons);
}

GtkWidget *
pb_clip_list_new (PbEditor *editor)
{
  PbClipList *self = g_object_new (PB_TYPE_CLIP_LIST, NULL);

  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  on_editor_changed (self, PB_CHANGE_ALL);
  return GTK_WIDGET (self);
}
