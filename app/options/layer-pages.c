/* The options bar's pages for layers that the tools do not paint on. */
#include "options/builders.h"
#include "options/camera-options.h"
#include "options/mask-options.h"
#include "options/rig-options.h"

#include <glib/gi18n.h>

#define LONGEST_PATH 50

static void
show_path (GtkLabel *hint, guint changes, PbEditor *editor)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER | PB_CHANGE_FRAME)))
    return;

  AnimLink *link = pb_editor_get_link (editor);
  g_autofree char *path = link ? g_filename_display_name (anim_linked_file_get_path (link->file)) : NULL;

  gtk_label_set_text (hint, path ? path : _ ("No file on this frame"));
}

static void
add_link (const PbOptionsPage *page)
{
  pb_options_add_button (page, "win.ask-relink", _ ("Relink…"),
                         _ ("Shows or plays another file in place of this one"));

  GtkWidget *hint = pb_options_add_hint (page, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (hint), PANGO_ELLIPSIZE_START);
  gtk_label_set_max_width_chars (GTK_LABEL (hint), LONGEST_PATH);
  g_signal_connect_object (page->editor, "changed", G_CALLBACK (show_path), hint, G_CONNECT_SWAPPED);
  show_path (GTK_LABEL (hint), PB_CHANGE_ALL, page->editor);
}

static void
build_file (const PbOptionsPage *page)
{
  pb_options_add_command (page, "win.ask-link-file");
  add_link (page);
}

static void
build_sound (const PbOptionsPage *page)
{
  pb_options_add_button (page, "win.range-to-bar", _ ("Fit Range"),
                         _ ("Makes the playback range that of the bar"));
  add_link (page);
}

static void
build_reference (const PbOptionsPage *page)
{
  pb_options_add_button (page, "win.new-layer-of-kind::free-transform", _ ("Move and Scale"),
                         _ ("Adds a transform mask, with handles on the canvas"));
  pb_options_add_command (page, "win.ask::import");
  build_sound (page);
}

static void
build_rig (const PbOptionsPage *page)
{
  pb_rig_options_add (page->box);
  pb_options_add_hint (page, _ ("Drag with the transform tool to orbit."));
}

static void
build_scene (const PbOptionsPage *page)
{
  pb_options_add_command (page, "win.save-clips");
  pb_options_add_button (page, "win.bake-scene", _ ("Bake to Keys"),
                         _ ("Makes a copy of the scene that has plain keys in place of its rig"));
  pb_options_add_hint (page, _ ("This layer keeps the scene’s file and poses its bones."));
}

static void
build_parameters (const PbOptionsPage *page)
{
  pb_options_add_hint (
      page, _ ("Set or key the scene’s parameters in Properties. A trigger fires at each of its keys."));
}

static void
build_clip (const PbOptionsPage *page)
{
  pb_options_add_button (page, "win.toggle-clip", _ ("Edit Its Keys"),
                         _ ("Opens this bar’s clip on the timeline"));
  pb_options_add_button (page, "win.range-to-bar", _ ("Fit Range"),
                         _ ("Makes the playback range that of the bar"));
  pb_rig_options_add (page->box);
}

static void
build_driver (const PbOptionsPage *page)
{
  pb_options_add_command (page, "win.bake-drivers");
  pb_options_add_command (page, "win.remove-drivers");
}

static void
build_node (const PbOptionsPage *page)
{
  pb_clip_options_add (page->box, page->editor);
}

static void
build_camera (const PbOptionsPage *page)
{
  pb_camera_options_add (page->box, page->editor);
  pb_options_add_hint (page, _ ("Drag inside the frame to move, a corner to zoom, outside to turn."));
}

const PbOptionsBuilder pb_layer_pages[] = {
  { "mask", pb_mask_options_add },  { "camera", build_camera },         { "file", build_file },
  { "reference", build_reference }, { "sound", build_sound },           { "rig", build_rig },
  { "clip", build_clip },           { "driver", build_driver },         { "node", build_node },
  { "scene", build_scene },         { "parameters", build_parameters }, { NULL },
};
