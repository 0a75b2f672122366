/* A workaround for GTK 4.8 under X11. When a dialog opens while a tooltip shows, GTK moves the tooltip to the
 * dialog, and shows it again at the same place within that. If that is off the screen, it logs a critical. */
#pragma once

/* Has a tooltip hide when it is taken from its window. Call it once. */
void pb_tooltips_hide_when_moved (void);
