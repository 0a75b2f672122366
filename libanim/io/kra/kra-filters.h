/* Private to io/kra/: which of our filters stands for each of Krita's. */
#pragma once

#include "effect/filter.h"
#include "io/kra/kra-settings.h"

typedef enum
{
  KRA_MATCH_NONE,
  KRA_MATCH_NEAR,
  KRA_MATCH_SAME
} KraMatch;

/* Krita's channels for an RGB image: all colours, which acts last; red, green and blue; then alpha, hue,
 * saturation and lightness. Before it had the first, there were four. */
enum
{
  KRA_ALL_COLOURS,
  KRA_RED,
  KRA_ALPHA = KRA_RED + 3,
  KRA_N_CHANNELS = KRA_ALPHA + 4
};

/* The percentages of red, green and blue in the types of “desaturate” from 1 on. */
#define KRA_N_GREYS 3
extern const double kra_grey_shares[KRA_N_GREYS][3];

KraMatch kra_filter_read (const KraReader *reader, const char *name, GHashTable *settings,
                          AnimFilterSetting *out_setting);

/* Gives Krita's name for the filter, and its settings. */
KraMatch kra_filter_write (const AnimFilterSetting *setting, AnimProfile *profile, const char **out_name,
                           xmlDoc **out_settings);
