#include "editor/recent-colours.h"

#include "doc/palette.h"
#include "pixel/colour.h"

GArray *
pb_recent_colours_list (GSettings *settings)
{
  g_auto (GStrv) texts = g_settings_get_strv (settings, "recent-colours");
  GArray *palette = anim_palette_new ();
  AnimColour colour;

  for (char **text = texts; *text && palette->len < PB_MOST_RECENT_COLOURS; text++)
    if (anim_colour_parse (*text, &colour))
      anim_palette_append (palette, anim_rgb_from_colour (colour), "");
  return palette;
}

void
pb_recent_colours_add (GSettings *settings, AnimColour colour)
{
  g_autoptr (GArray) earlier = pb_recent_colours_list (settings);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  guint32 rgb = anim_rgb_from_colour (colour);

  if (anim_palette_find (earlier, rgb, NULL) == 0)
    return;
  g_ptr_array_add (texts, anim_rgb_to_string (rgb));
  for (guint i = 0; i < earlier->len && texts->len < PB_MOST_RECENT_COLOURS; i++)
    if (anim_palette_get (earlier, i)->rgb != rgb)
      g_ptr_array_add (texts, anim_rgb_to_string (anim_palette_get (earlier, i)->rgb));
  g_ptr_array_add (texts, NULL);
  g_settings_set_strv (settings, "recent-colours", (const char *const *) texts->pdata);
}
