#include "io/cels/cel-listing.h"

#include "io/cels/cel-names.h"

typedef struct
{
  char *folded, *name;
} Entry;

struct CelListing
{
  GArray *entries;   /* in order of both spellings */
  GHashTable *names; /* as they are spelt */
};

static void
entry_clear (gpointer data)
{
  Entry *entry = data;

  g_free (entry->folded);
  g_free (entry->name);
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first;
  const Entry *b = second;
  int by_folded = strcmp (a->folded, b->folded);

  return by_folded != 0 ? by_folded : strcmp (a->name, b->name);
}

CelListing *
cel_listing_new (GPtrArray *names)
{
  CelListing *listing = g_new (CelListing, 1);

  *listing =
      (CelListing){ g_array_new (FALSE, FALSE, sizeof (Entry)), g_hash_table_new (g_str_hash, g_str_equal) };
  g_array_set_clear_func (listing->entries, entry_clear);
  for (guint i = 0; i < names->len; i++)
    {
      Entry entry = { cel_name_fold (names->pdata[i]), g_strdup (names->pdata[i]) };

      g_array_append_val (listing->entries, entry);
      g_hash_table_add (listing->names, entry.name);
    }
  g_array_sort (listing->entries, compare_entries);
  return listing;
}

CelListing *
cel_listing_new_of_folder (const char *path)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  for (const char *name = NULL; dir && (name = g_dir_read_name (dir));)
    g_ptr_array_add (names, g_strdup (name));
  return cel_listing_new (names);
}

void
cel_listing_free (CelListing *listing)
{
  g_hash_table_unref (listing->names);
  g_array_unref (listing->entries);
  g_free (listing);
}

gboolean
cel_listing_has (CelListing *listing, const char *name)
{
  return g_hash_table_contains (listing->names, name);
}

static const Entry *
get_entry (CelListing *listing, guint index)
{
  return index < listing->entries->len ? &g_array_index (listing->entries, Entry, index) : NULL;
}

static guint
count_before (CelListing *listing, const char *folded)
{
  guint low = 0;

  for (guint high = listing->entries->len; low < high;)
    {
      guint middle = (low + high) / 2;

      if (strcmp (g_array_index (listing->entries, Entry, middle).folded, folded) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const char *
cel_listing_respell (CelListing *listing, const char *name)
{
  if (cel_listing_has (listing, name))
    return name;

  g_autofree char *folded = cel_name_fold (name);
  const Entry *entry = get_entry (listing, count_before (listing, folded));

  return entry && g_str_equal (entry->folded, folded) ? entry->name : name;
}

void
cel_listing_find (CelListing *listing, const char *folded_start, GPtrArray *names)
{
  const Entry *entry = NULL;

  for (guint i = count_before (listing, folded_start);
       (entry = get_entry (listing, i)) && g_str_has_prefix (entry->folded, folded_start); i++)
    g_ptr_array_add (names, entry->name);
}
