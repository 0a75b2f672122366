/* A page of the options bar, or a part of one, and the controls that pages share. */
#pragma once

#include "editor/editor.h"
#include "widgets/number-field.h"

typedef struct
{
  PbEditor *editor;
  GtkBox *box;
} PbOptionsPage;

/* Gives widget. */
GtkWidget *pb_options_add (const PbOptionsPage *page, GtkWidget *widget);

/* A part whose buttons are joined. */
PbOptionsPage pb_options_add_group (const PbOptionsPage *page);

/* A part that shows while a setting has one of some values, with spaces between. They must outlive it. */
PbOptionsPage pb_options_add_section (const PbOptionsPage *page, const char *key, const char *values);

/* Joined toggles for some actions, with spaces between. */
void pb_options_add_choices (const PbOptionsPage *page, const char *actions);
void pb_options_add_check (const PbOptionsPage *page, const char *action);
void pb_options_add_command (const PbOptionsPage *page, const char *action);

/* With a label that is shorter than the command's title, so that a narrow window has room for all. */
void pb_options_add_button (const PbOptionsPage *page, const char *action, const char *label,
                            const char *tooltip);

/* For the setting named key. tooltip may be NULL. */
void pb_options_add_field (const PbOptionsPage *page, const char *key, PbNumberSpec spec, const char *tooltip);

/* A label that is cut short to fit, and has the whole of its text as its tooltip. text may be NULL. */
GtkWidget *pb_options_add_hint (const PbOptionsPage *page, const char *text);
