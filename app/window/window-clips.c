/* The window's actions for clips, which choose files and open dialogs. */
#include "clips/rig-dialogs.h"
#include "editor/editor-clips.h"
#include "io/clips/clip-writer.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

static void
on_target_chosen (const char *path, gpointer window)
{
  if (path)
    pb_window_save_clips (window, path, ANIM_NO_ID);
}

static void
save_to (GSimpleAction *action, GVariant *path, gpointer window)
{
  pb_window_save_clips (window, g_variant_get_bytestring (path), ANIM_NO_ID);
}

static void
ask_for_target (GSimpleAction *action, GVariant *unused, gpointer window)
{
  PbEditor *editor = PB_WINDOW (window)->editor;
  AnimLibrary *library = anim_layer_get_library (pb_editor_get_rig (editor));
  AnimClipSource *source = library->source;
  int clip = pb_editor_get_clip (editor).clip;
  gboolean alone = !source->format->write && clip >= 0 && clip < anim_library_count_clips (library);
  g_autofree char *name =
      alone ? g_strdelimit (g_strconcat (anim_library_get_info (library, clip)->name, ".asset", NULL), "/", '_')
            : g_strdup (source->format->is_pack ? "pack" : source->main);
  g_autofree char *suggestion = g_build_filename (source->folder, name, NULL);

  pb_file_chooser_show (
      window, source->format->is_pack ? _ ("Save the Pack into a Folder") : _ ("Save Clips As"),
      source->format->is_pack ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_SAVE, NULL,
      suggestion, on_target_chosen, window);
}

static void
save_back (GSimpleAction *action, GVariant *unused, gpointer window)
{
  if (anim_layer_get_library (pb_editor_get_rig (PB_WINDOW (window)->editor))->source->format->write)
    pb_window_save_clips (window, NULL, ANIM_NO_ID);
  else
    ask_for_target (action, unused, window);
}

static void
on_motion_chosen (const char *path, gpointer window)
{
  if (path)
    pb_window_save_clips (window, path, pb_editor_get_shot_cursor (PB_WINDOW (window)->editor).layer);
}

static void
ask_for_motion (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autofree char *stem = pb_editor_dup_stem (PB_WINDOW (window)->editor, g_get_home_dir ());
  g_autofree char *suggestion = g_strconcat (stem, "_motion.glb", NULL);

  pb_file_chooser_show (window, _ ("Export Motion as .glb, .gltf or .asset"), GTK_FILE_CHOOSER_ACTION_SAVE,
                        NULL, suggestion, on_motion_chosen, window);
}

static void
on_source_chosen (const char *path, gpointer window)
{
  if (path)
    pb_editor_run (PB_WINDOW (window)->editor, "import-clips", g_variant_new_bytestring (path));
}

void
pb_file_filter_add_clips (GtkFileFilter *filter)
{
  for (const AnimClipFormat *const *format = anim_clip_formats; *format; format++)
    pb_file_filter_add_suffixes (filter, (*format)->extensions);
}

static void
ask_for_source (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("STF, PSX, glTF, Bedrock, weapon and .fmtion files"));
  pb_file_filter_add_clips (filter);
  pb_file_chooser_show (window, _ ("Import Clips"), GTK_FILE_CHOOSER_ACTION_OPEN, filter,
                        pb_editor_get_source (PB_WINDOW (window)->editor), on_source_chosen, window);
}

static void
ask_to_follow (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_rig_ask_to_follow (window, PB_WINDOW (window)->editor);
}

static void
ask_for_trail (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_rig_ask_for_trail (window, PB_WINDOW (window)->editor);
}

static void
ask_for_options (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_rig_ask_for_options (window, PB_WINDOW (window)->editor);
}

static const GActionEntry need_a_rig[] = {
  { "save-clips", save_back },     { "save-clips-to", save_to, "ay" }, { "save-clips-as", ask_for_target },
  { "ask-follow", ask_to_follow }, { "ask-trail", ask_for_trail },     { "ask-clip-options", ask_for_options }
};

static void
on_editor_changed (PbWindow *self, guint changes)
{
  for (gsize i = 0; changes & PB_CHANGE_DOC && i < G_N_ELEMENTS (need_a_rig); i++)
    pb_window_enable (self, need_a_rig[i].name, pb_editor_get_rig (self->editor) != NULL);
}

void
pb_window_add_clip_actions (PbWindow *self)
{
  static const GActionEntry entries[] = { { "ask-clips", ask_for_source },
                                          { "export-motion", ask_for_motion } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), need_a_rig, G_N_ELEMENTS (need_a_rig), self);
  g_signal_connect_object (self->editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  on_editor_changed (self, PB_CHANGE_ALL);
}
