/* Does with an opened document what someone would, since a bad value often gets past its reader unnoticed. */
#pragma once

#include "io/format.h"

/* Reads its pixels, plays it, checks and edits its clips, and saves it into folder. A fault ends the program.
 */
void fuzz_exercise (AnimOpened *opened, const char *folder);

/* Whether it draws and saves, which takes ten times as long as the rest. It does at first. */
void fuzz_set_thorough (gboolean value);

/* Ends the program unless a label could show it. */
void fuzz_check_text (const char *text);
