/* A small dialog with Cancel and Apply. */
#pragma once

#include <gtk/gtk.h>

/* A named action, and where its parameter comes from. */
typedef struct
{
  GtkWidget *parent;    /* filled in by pb_prompt_ask */
  GtkWidget *inputs[2]; /* entries, spin buttons, easing pads, or drop-downs of pb_prompt_append_choice */
  const char *action;
  GVariant *first; /* goes before what was entered; may be NULL */
  gboolean needs_text;
} PbPrompt;

/* Runs the action if the user accepts. content holds the inputs. */
void pb_prompt_ask (GtkWindow *parent, const char *heading, const char *body, GtkWidget *content,
                    PbPrompt form);

/* Calls apply with data if the user accepts. */
void pb_prompt_present (GtkWindow *parent, const char *heading, const char *body, GtkGrid *grid,
                        GDestroyNotify apply, gpointer data, GDestroyNotify free_data);

/* The bare dialog, whose responses are "cancel" and "accept". */
GtkWindow *pb_prompt_dialog_new (GtkWindow *parent, const char *heading, const char *body, GtkWidget *content);

GtkGrid *pb_prompt_grid_new (void);
void pb_prompt_add_row (GtkGrid *grid, int row, const char *title, GtkWidget *input);

/* value may be floating. */
void pb_prompt_append_choice (GListStore *choices, const char *name, GVariant *value);
