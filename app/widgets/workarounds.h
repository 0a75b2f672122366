/* For faults of GTK 4.8 under X11 that any window can meet. */
#pragma once

/* Call it once. */
void pb_install_workarounds (void);
