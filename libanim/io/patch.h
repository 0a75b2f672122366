/* Changes to parts of a text, which leave the rest of its bytes alone. */
#pragma once

#include "io/literal.h"

typedef struct AnimPatch AnimPatch;

AnimPatch *anim_patch_new (GBytes *text);
void anim_patch_free (AnimPatch *patch);

/* Offsets and literals are those of the text as it was, and all texts are copied. Two changes must not overlap.
 * Line breaks in new text become those of the old, if that has carriage returns. */
void anim_patch_splice (AnimPatch *patch, gsize start, gsize end, const char *text);
void anim_patch_replace (AnimPatch *patch, const AnimLiteral *value, const char *text);

/* These see to the commas. A new item, which in a table starts with its name, is laid out as the last is. */
void anim_patch_append (AnimPatch *patch, const AnimLiteral *container, const char *item);
void anim_patch_remove (AnimPatch *patch, const AnimLiteral *container, const AnimLiteral *item);

/* Replaces the value of a JSON object's member, or adds the member. */
void anim_patch_set_member (AnimPatch *patch, const AnimLiteral *table, const char *name, const char *value);

/* The line break and indentation that come before an item, or "" if it does not start its line. */
char *anim_patch_dup_lead (AnimPatch *patch, const AnimLiteral *item);

/* The same bytes if there was no change. */
GBytes *anim_patch_finish (AnimPatch *patch);

/* The text of one value, inside which all the changes are. */
char *anim_patch_finish_part (AnimPatch *patch, const AnimLiteral *value);

/* For making new text. A number is the shortest decimal, in any locale, that reads back as the same double; or
 * with single, as the same float. */
void anim_string_append_number (GString *text, double number, gboolean single);
void anim_string_append_json_text (GString *text, const char *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimPatch, anim_patch_free)
