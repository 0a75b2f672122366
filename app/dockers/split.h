/* Keeps the handle of a GtkPaned where the user left it. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *key;   /* the setting that holds one child's size, or 0 */
  gboolean of_start; /* that child is the first */

  /* Until the user has chosen, it gets that share of the room that the other can spare, having enough. */
  int enough;
  double share;
} PbSplit;

/* A child that is a collapsed PbDocker gives up its room. */
void pb_split_remember (GtkPaned *paned, GSettings *settings, PbSplit split);
