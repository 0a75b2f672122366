/* Data as it is written in a text: JSON, or a table of another language. Each value knows where in the text it
 * is, so that a patch can change it and leave every other byte alone, which no JSON library offers. */
#pragma once

#include <glib.h>

#define ANIM_MAX_LITERALS 20000000
#define ANIM_MAX_LITERAL_DEPTH 160 /* an OCA takes two for each group of layers */

typedef enum
{
  ANIM_LITERAL_NULL,
  ANIM_LITERAL_SWITCH,
  ANIM_LITERAL_NUMBER,
  ANIM_LITERAL_TEXT,
  ANIM_LITERAL_LIST,
  ANIM_LITERAL_TABLE,
} AnimLiteralType;

typedef struct AnimLiteral
{
  AnimLiteralType type;
  guint count;      /* of items */
  const char *name; /* of a table's member; otherwise NULL */
  guint32 first;    /* the offset of its name, or else the same as start */
  guint32 start,
      end; /* of the value; for a list or a table, from its opening bracket to after its closing one */
  union
  {
    double number;    /* finite; 0 or 1 for a switch */
    const char *text; /* valid UTF-8 */
    struct AnimLiteral *items;
  };
} AnimLiteral;

/* It owns its values, and holds a reference to the text. */
typedef struct
{
  GBytes *bytes;
  AnimLiteral root;
  GStringChunk *words;
  GPtrArray *blocks;
  gsize n_values;
} AnimLiteralTree;

/* In UTF-8, perhaps with a byte order mark, comments, and commas before closing brackets. Errors give the line.
 */
AnimLiteralTree *anim_literal_parse_json (GBytes *bytes, GError **error);

/* To recognise a file by its start, which ends in a zero: the first character of the value of a member of the
 * outermost object, or 0 if there is no such member. */
char anim_json_head_find (const char *head, const char *name);

/* For parsers. They add each item of a list or a table to an array of AnimLiteral, which fails past the limit,
 * and then move them from there into the container. */
AnimLiteralTree *anim_literal_tree_new (GBytes *bytes);
gboolean anim_literal_tree_add (AnimLiteralTree *tree, GArray *items, const AnimLiteral *item, GError **error);
void anim_literal_tree_fill (AnimLiteralTree *tree, AnimLiteral *container, GArray *items);

/* Lends the tree's copy of a text. */
const char *anim_literal_tree_keep (AnimLiteralTree *tree, const char *text);

void anim_literal_tree_free (AnimLiteralTree *tree);

/* All of these take NULL, and give NULL, 0 or the fallback for a value of another type. Of two members with one
 * name, the later counts. */
const AnimLiteral *anim_literal_get (const AnimLiteral *table, const char *name);
const AnimLiteral *anim_literal_at (const AnimLiteral *container, gint64 index);
guint anim_literal_count (const AnimLiteral *container);
double anim_literal_number (const AnimLiteral *value, double fallback);
const char *anim_literal_text (const AnimLiteral *value, const char *fallback);
gboolean anim_literal_switch (const AnimLiteral *value, gboolean fallback);

/* A whole number from 0 up to but not including end, or else -1. */
gint64 anim_literal_index (const AnimLiteral *value, gint64 end);

/* Fills out_numbers if it is a list of just that many numbers. */
gboolean anim_literal_numbers (const AnimLiteral *list, double *out_numbers, guint count);

static inline gboolean
anim_literal_is (const AnimLiteral *value, AnimLiteralType type)
{
  return value && value->type == type;
}

/* The value as it is written, but with spaces for zero bytes. */
char *anim_literal_dup_source (const AnimLiteralTree *tree, const AnimLiteral *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimLiteralTree, anim_literal_tree_free)
