/* Checking clips against the rules of the programs that play them. */
#pragma once

#include "io/clips/clip-format.h"

typedef enum
{
  ANIM_LEVEL_ERROR,
  ANIM_LEVEL_WARNING,
  ANIM_LEVEL_INFO
} AnimLevel;

/* As printed for scripts. Indexed by AnimLevel. */
extern const char *const anim_level_names[];

/* Where to go to mend a finding. Each is -1 where it says nothing; frame is of the clip's document. */
typedef struct
{
  int clip, node, channel, frame;
} AnimSpot;

#define ANIM_NOWHERE ((AnimSpot){ -1, -1, -1, -1 })

typedef struct
{
  const char *rule; /* static, such as "P01" */
  AnimLevel level;
  char *subject; /* not translated */
  char *message; /* translated: what is wrong, and then how to mend it */
  AnimSpot spot;
  gboolean is_waived;
} AnimFinding;

struct AnimLint
{
  AnimLibrary *library;

  /* Private. */
  GArray *findings;
  GHashTable *seen;
};

/* Only the first of a rule, a level and a subject in one clip is kept. */
void anim_lint_report (AnimLint *lint, const char *rule, AnimLevel level, const char *subject, AnimSpot spot,
                       const char *format, ...) G_GNUC_PRINTF (6, 7);

/* Each AnimFinding, the worst first and then by rule. It touches no disk. */
GArray *anim_library_lint (AnimLibrary *library);
