/* What the name of a weapon's clip or state says about it. */
#pragma once

#include <glib.h>

typedef enum
{
  ANIM_GWO_OTHER,
  ANIM_GWO_BASE,
  ANIM_GWO_AIM,
  ANIM_GWO_FIRE,
  ANIM_GWO_RELOAD,
  ANIM_GWO_INSPECT,
  ANIM_GWO_SELECTOR,
  ANIM_GWO_LAYER,
  ANIM_GWO_SPRINT,
  ANIM_GWO_MELEE,
} AnimGwoFamily;

/* Untranslated. Indexed by AnimGwoFamily. */
extern const char *const anim_gwo_family_titles[];

typedef enum
{
  ANIM_GWO_LOOPS = 1 << 0,
  ANIM_GWO_ENDS_ON_IDLE = 1 << 1,
  ANIM_GWO_IS_ACTION = 1 << 2, /* it plays over the aim, and must leave that alone */
} AnimGwoTrait;

typedef struct
{
  const char *stem; /* the current name without suffixes, such as "reload_loop"; "" if it is not known */
  AnimGwoFamily family;
  guint traits;
  char *suffixes; /* such as "_drum_ads" */
  gboolean is_legacy;
} AnimGwoName;

/* The "animation.gun." of a Bedrock name does not count. */
AnimGwoName anim_gwo_name_parse (const char *text);
void anim_gwo_name_clear (AnimGwoName *name);

/* The number among its suffixes, or -1. */
int anim_gwo_name_get_number (const AnimGwoName *name);

static inline gboolean
anim_gwo_name_is (const AnimGwoName *name, const char *stem)
{
  return g_str_equal (name->stem, stem);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimGwoName, anim_gwo_name_clear)
