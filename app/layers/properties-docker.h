/* The current layer's parameters, built from its kind's description of them. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_PROPERTIES_DOCKER (pb_properties_docker_get_type ())
G_DECLARE_FINAL_TYPE (PbPropertiesDocker, pb_properties_docker, PB, PROPERTIES_DOCKER, GtkBox)

void pb_properties_docker_set_editor (PbPropertiesDocker *self, PbEditor *editor);

/* Its label then says when they are a shape's. */
void pb_properties_docker_set_heading (PbPropertiesDocker *self, GtkExpander *heading);
