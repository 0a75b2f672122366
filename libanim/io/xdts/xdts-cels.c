#include "io/xdts/xdts-cels.h"

#include "base/path.h"
#include "base/text.h"
#include "io/cels/cel-names.h"
#include "media/picture-decoder.h"

#define SEPARATORS "_-. "

struct XdtsCels
{
  CelFiles *files;
  char *column, *safe_column; /* folded */
  GHashTable *found;          /* from a cel's key to its file; the first to be found stays */
};

/* What follows the column's name in a folded name, or NULL. */
static const char *
skip_column (const XdtsCels *cels, const char *name)
{
  const char *prefix = g_str_has_prefix (name, cels->column) ? cels->column : cels->safe_column;
  const char *rest = g_str_has_prefix (name, prefix) ? name + strlen (prefix) : NULL;

  /* The cel 12 is not the second of the column 1. */
  if (!rest || (rest > name && g_ascii_isdigit (rest[-1]) && g_ascii_isdigit (rest[0])))
    return NULL;
  return rest + strspn (rest, SEPARATORS);
}

static const char *
skip_zeros (const char *name)
{
  while (name[0] == '0' && g_ascii_isdigit (name[1]))
    name++;
  return name;
}

/* The number at the end of a name, with a letter after it or not; or NULL. */
static const char *
find_last_number (const char *name)
{
  const char *end = name + strlen (name);

  end -= end > name && g_ascii_isalpha (end[-1]);

  const char *start = end;

  while (start > name && g_ascii_isdigit (start[-1]))
    start--;
  return start < end ? start : NULL;
}

typedef enum
{
  AFTER_COLUMN, /* A_0001 */
  WHOLE_NAME,   /* 0001 */
  LAST_NUMBER,  /* c012_A_0001 */
} Naming;

/* In order, and unless all are wanted only those that start with the column's name. */
static GPtrArray *
list_names (XdtsCels *cels, const char *folder, gboolean all)
{
  CelListing *listing = cel_files_list (cels->files, folder);
  GPtrArray *names = g_ptr_array_new ();

  cel_listing_find (listing, all ? "" : cels->column, names);
  if (!all && !g_str_equal (cels->column, cels->safe_column))
    cel_listing_find (listing, cels->safe_column, names);
  anim_texts_sort (names);
  return names;
}

static void
add_files (XdtsCels *cels, const char *folder, GPtrArray *names, const char *extension, Naming naming)
{
  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];

      if (name[0] == '.' || !anim_path_has_extension (name, extension))
        continue;

      g_autofree char *stem = anim_path_dup_display_stem (name);
      g_autofree char *folded = cel_name_fold (stem);
      const char *key =
          (const char *[]){ skip_column (cels, folded), folded, find_last_number (folded) }[naming];

      if (key && !g_hash_table_contains (cels->found, skip_zeros (key)))
        g_hash_table_insert (cels->found, g_strdup (skip_zeros (key)), g_build_filename (folder, name, NULL));
    }
}

static void
add_folder (XdtsCels *cels, const char *folder, Naming last)
{
  g_autoptr (GPtrArray) names = list_names (cels, folder, last != AFTER_COLUMN);

  for (Naming naming = AFTER_COLUMN; naming <= last; naming++)
    for (const char *const *extension = anim_picture_extensions; *extension; extension++)
      add_files (cels, folder, names, *extension, naming);
}

/* Looks in the column's own folders, the one that is spelt just so first, and then among the loose files. */
static void
add_place (XdtsCels *cels, const char *place, const char *column)
{
  g_autoptr (GPtrArray) names = list_names (cels, place, FALSE);

  for (int exact = TRUE; exact >= FALSE; exact--)
    for (guint i = 0; i < names->len; i++)
      {
        g_autofree char *folded = cel_name_fold (names->pdata[i]);
        g_autofree char *folder = g_build_filename (place, names->pdata[i], NULL);

        if (exact ? g_str_equal (names->pdata[i], column)
                  : g_str_equal (folded, cels->column) || g_str_equal (folded, cels->safe_column))
          add_folder (cels, folder, LAST_NUMBER);
      }
  add_folder (cels, place, AFTER_COLUMN);
}

XdtsCels *
xdts_cels_new (CelFiles *files, const char *sheet, const char *column)
{
  XdtsCels *cels = g_new (XdtsCels, 1);
  g_autofree char *safe = cel_name_for_file (column);

  *cels = (XdtsCels){ files, cel_name_fold (column), cel_name_fold (safe),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  add_place (cels, "", column);
  if (cel_listing_has (cel_files_list (files, ""), sheet))
    add_place (cels, sheet, column);
  return cels;
}

void
xdts_cels_free (XdtsCels *cels)
{
  g_hash_table_unref (cels->found);
  g_free (cels->safe_column);
  g_free (cels->column);
  g_free (cels);
}

const char *
xdts_cels_find (XdtsCels *cels, const char *value)
{
  g_autofree char *folded = g_strstrip (cel_name_fold (value));
  const char *rest = skip_column (cels, folded);
  const char *file = g_hash_table_lookup (cels->found, skip_zeros (folded));

  if (!file && rest)
    file = g_hash_table_lookup (cels->found, skip_zeros (rest));

  /* A background is one picture with no number. */
  if (!file && g_str_equal (skip_zeros (folded), "1"))
    file = g_hash_table_lookup (cels->found, "");
  return file;
}
