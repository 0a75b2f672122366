#pragma once

#include <glib.h>

/* Valid UTF-8 on one line, which XML, JSON and a label can all hold: control characters become spaces. */
char *anim_text_make_name (const char *text);

/* The same of what a format makes, for a message that quotes a file. */
char *anim_text_format_line (const char *format, va_list arguments) G_GNUC_PRINTF (1, 0);

/* Puts an array of strings in the order of their bytes. */
void anim_texts_sort (GPtrArray *texts);

/* At most that many characters of valid UTF-8. */
char *anim_text_dup_start (const char *text, glong most);

/* That many bytes, with a space for each zero among them. */
char *anim_text_dup_without_zeros (const char *bytes, gsize size);

/* Whether two names are the same, however their accents are encoded. */
gboolean anim_names_match (const char *a, const char *b);

/* Whether path ends in a dot and extension, in any letter case. */
gboolean anim_path_has_extension (const char *path, const char *extension);
