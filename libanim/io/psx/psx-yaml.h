/* The YAML that Unity writes, which standard libraries refuse. Every scalar is a text, since only its field
 * says what it means. An item of a block list has the offset of its dash for its first. */
#pragma once

#include "io/patch.h"

/* One document, from the line after its "---" up to end. */
gboolean psx_yaml_parse (AnimLiteralTree *tree, gsize start, gsize end, AnimLiteral *out_value, GError **error);

/* Fails with the line of that offset before the cause. */
gboolean psx_yaml_fail (const AnimLiteralTree *tree, gsize offset, const char *cause, GError **error);

/* Whether a list or a table is in brackets. */
gboolean psx_yaml_is_flow (const AnimLiteralTree *tree, const AnimLiteral *container);

/* A text as a scalar, in ASCII. */
char *psx_yaml_dup_scalar (const char *text);

/* psx-yaml-patch.c. What is added at one place comes in the order of the calls. */

typedef struct
{
  const AnimLiteralTree *tree;
  AnimPatch *patch;
} PsxYamlPatch;

/* Replaces a member's scalar, or adds the member. */
void psx_yaml_set (const PsxYamlPatch *yaml, const AnimLiteral *table, const char *name, const char *value);

/* Either an item of the list that stays, or the lines of a new one, without indentation or a last break. */
typedef struct
{
  const AnimLiteral *kept;
  char *lines;
} PsxYamlItem;

/* An array of PsxYamlItem, which frees their lines. */
GArray *psx_yaml_items_new (void);

/* Makes a block table's member, which may be missing, a list of these. Items that are kept stay where they are,
 * and a new one follows the one before it in items. */
void psx_yaml_set_list (const PsxYamlPatch *yaml, const AnimLiteral *table, const char *name, GArray *items);

/* What follows the colon for a list of new items, with dashes in that column. */
void psx_yaml_append_list (GString *text, GArray *items, int column);
