/* The current layer's parameters, built from its kind's description of them. It emits "named" (const char *)
 * with a heading for them, which says when they are a shape's. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_PROPERTIES_DOCKER (pb_properties_docker_get_type ())
G_DECLARE_FINAL_TYPE (PbPropertiesDocker, pb_properties_docker, PB, PROPERTIES_DOCKER, GtkBox)

void pb_properties_docker_set_editor (PbPropertiesDocker *self, PbEditor *editor);
