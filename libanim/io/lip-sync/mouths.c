#include "io/lip-sync/mouths.h"

/* Indexed by AnimMouthSet. The first name of a mouth is the usual one. */
static const char *const mouths[][2] = {
  { "rest", "X" }, { "MBP", "A" }, { "etc", "B" }, { "E", "C" },   { "AI", "D" },    { "O", "E" },
  { "U", "F" },    { "FV", "G" },  { "L", "H" },   { "WQ", NULL }, { "other", "B" },
};

static int
find_mouth (AnimMouthSet set, const char *name)
{
  for (gsize i = 0; name && i < G_N_ELEMENTS (mouths); i++)
    if (mouths[i][set] && g_ascii_strcasecmp (mouths[i][set], name) == 0)
      return (int) i;
  return -1;
}

AnimMouthSet
anim_mouths_guess_set (GPtrArray *names, AnimMouthSet fallback)
{
  int balance = 0;

  for (guint i = 0; i < names->len; i++)
    balance += (find_mouth (ANIM_MOUTHS_RHUBARB, names->pdata[i]) >= 0)
               - (find_mouth (ANIM_MOUTHS_PRESTON_BLAIR, names->pdata[i]) >= 0);
  if (balance == 0)
    return fallback;
  return balance > 0 ? ANIM_MOUTHS_RHUBARB : ANIM_MOUTHS_PRESTON_BLAIR;
}

static AnimMouthSet
guess_set_of (AnimSheet *sheet, AnimMouthSet fallback)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < sheet->drawings->len; i++)
    g_ptr_array_add (names, ((AnimDrawing *) sheet->drawings->pdata[i])->name);
  return anim_mouths_guess_set (names, fallback);
}

const char *
anim_mouths_match (AnimSheet *sheet, AnimMouthSet set, const char *mouth)
{
  AnimMouthSet own = guess_set_of (sheet, set);
  int index = find_mouth (set, mouth);
  int usual = index < 0 ? -1 : find_mouth (ANIM_MOUTHS_RHUBARB, mouths[index][ANIM_MOUTHS_RHUBARB]);

  if (usual < 0)
    return index < 0 || anim_sheet_find_drawing (sheet, mouth) ? mouth : mouths[index][set];
  for (int foreign = FALSE; foreign <= TRUE; foreign++)
    for (gsize i = 0; i < G_N_ELEMENTS (mouths); i++)
      {
        const char *name = mouths[i][own ^ foreign];
        gboolean suits = g_strcmp0 (mouths[i][ANIM_MOUTHS_RHUBARB], mouths[usual][ANIM_MOUTHS_RHUBARB]) == 0;

        if (suits && !(foreign && find_mouth (own, name) >= 0) && anim_sheet_find_drawing (sheet, name))
          return name;
      }
  return mouths[usual][own];
}

const char *
anim_mouths_get_rest (AnimMouthSet set)
{
  return mouths[0][set];
}
