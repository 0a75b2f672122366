/* The layer tree as a list, top first. Its selection is the editor's current layer. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_LAYERS_DOCKER (pb_layers_docker_get_type ())
G_DECLARE_FINAL_TYPE (PbLayersDocker, pb_layers_docker, PB, LAYERS_DOCKER, GtkBox)

void pb_layers_docker_set_editor (PbLayersDocker *self, PbEditor *editor);

/* Shows the current layer's menu if the list has the focus. */
gboolean pb_layers_docker_pop_up_menu (PbLayersDocker *self);
