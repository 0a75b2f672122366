/* How each named action presents itself: one title, icon and shortcut, shared by menus, buttons and keys. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *action; /* detailed: "win.set-hold(2)" */
  const char *title;  /* untranslated */
  const char *icon;   /* may be NULL, as may shortcut */

  /* Until the user changes it (shortcuts.h): accelerators with "|" between, of which the first is shown. After
   * "=", another command, whose keys lead to this one. */
  const char *shortcut;
} PbCommand;

/* Each ends with a NULL action. The second are no actions, but keys that change what the pen does while they
 * are down, in the order of PbHeldKey. */
extern const PbCommand pb_commands[], pb_held_commands[];

/* Takes the detailed action. May give NULL. */
const PbCommand *pb_commands_find (const char *action);

gboolean pb_command_is_held (const char *action);

/* Whether it makes sense on the welcome view. */
gboolean pb_command_needs_no_shot (const char *action);
