#include "options/rig-options.h"

#include "editor/editor-clips.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

static void
add_view_menu (GtkBox *box)
{
  GtkMenuButton *button = g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Rig View"), NULL);

  pb_menu_button_set_menu (button, PB_RIG_VIEW_MENU);
  gtk_box_append (box, GTK_WIDGET (button));
}

void
pb_rig_options_add (GtkBox *box)
{
  add_view_menu (box);
  gtk_box_append (box, g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Show in Exports"), "action-name",
                                     "win.export-rig", NULL));
}

static void
on_search_changed (GtkEditable *search, PbEditor *editor)
{
  g_autofree char *folded = g_utf8_casefold (gtk_editable_get_text (search), -1);

  if (pb_editor_get_stage (editor) && !g_str_equal (folded, pb_editor_get_stage (editor)->search))
    pb_editor_run (editor, "search-tracks", g_variant_new_string (gtk_editable_get_text (search)));
}

static void
show_search (GtkEditable *search, guint changes, PbEditor *editor)
{
  AnimStage *stage = pb_editor_get_stage (editor);

  if (!(changes & PB_CHANGE_DOC) || !stage)
    return;

  g_autofree char *folded = g_utf8_casefold (gtk_editable_get_text (search), -1);

  if (g_str_equal (folded, stage->search))
    return;
  g_signal_handlers_block_by_func (search, on_search_changed, editor);
  gtk_editable_set_text (search, stage->search);
  g_signal_handlers_unblock_by_func (search, on_search_changed, editor);
}

void
pb_clip_options_add (GtkBox *box, PbEditor *editor)
{
  GtkWidget *back = pb_command_button_new (GTK_TYPE_BUTTON, "win.close-clip");
  GtkWidget *search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find tracks"), "width-chars",
                                    12, "max-width-chars", 12, NULL);

  gtk_widget_add_css_class (back, "suggested-action");
  pb_widget_set_name (search, _ ("Find tracks"));
  g_signal_connect_object (search, "changed", G_CALLBACK (on_search_changed), editor, 0);
  g_signal_connect (search, "activate", G_CALLBACK (pb_focus_go_home), NULL);
  g_signal_connect (search, "stop-search", G_CALLBACK (pb_focus_go_home), NULL);
  g_signal_connect_object (editor, "changed", G_CALLBACK (show_search), search, G_CONNECT_SWAPPED);
  gtk_box_append (box, back);
  gtk_box_append (box, search);
  add_view_menu (box);
  gtk_box_append (box, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Retime…"), "tooltip-text",
                                     _ ("Stretches the clip’s keys and events to another length"), NULL));
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (gtk_widget_get_last_child (GTK_WIDGET (box))),
                                           "win.ask::retime");
}
