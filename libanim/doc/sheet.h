/* A layer's exposure sheet: its drawings, and the keys that say when each is shown.
 *
 * As everywhere in doc/, the plain type is const and shared, and a draft is a private copy that may be changed
 * until it is frozen. */
#pragma once

#include "curve/keys.h"
#include "doc/content.h"
#include "pixel/surface.h"

typedef const struct AnimDrawingData
{
  AnimId id;
  char *name;
  AnimSurface *surface;
  int x, y;             /* where the surface's origin lies on the layer */
  AnimContent *content; /* NULL for pixels; otherwise the surface is empty */
} AnimDrawing;

/* Holds until the next key. Two keys that name one drawing are clones. */
typedef struct
{
  AnimKeyHead head;
  AnimId drawing; /* ANIM_NO_ID for a blank, and for a cycle */
} AnimKey;

typedef struct AnimSheetData
{
  gboolean animated;   /* if not, there is one key, at time 0 */
  GArray *keys;        /* AnimKey, in order of time */
  GPtrArray *drawings; /* AnimDrawing, in order of id; some may not be exposed */
  GArray *pinned;      /* AnimId: drawings that are onion skins on every frame */

  int highest_number; /* among the names that drawings have had */
  GArray *base_keys;  /* until it is frozen, those of the sheet that it started from, or NULL */
  int *uses;          /* once frozen, how many keys name each drawing */
} AnimSheetDraft;

typedef const struct AnimSheetData AnimSheet;

AnimDrawing *anim_drawing_new (AnimId id, const char *name, AnimSurface *surface, int x, int y);
AnimDrawing *anim_drawing_new_with_content (AnimId id, const char *name, AnimContent *content);
AnimDrawing *anim_drawing_new_renamed (AnimDrawing *drawing, const char *name);

/* It takes new ids from a document's last_id. */
AnimDrawing *anim_drawing_new_copy (AnimDrawing *drawing, const char *name, AnimId *inout_last_id);

AnimDrawing *anim_drawing_ref (AnimDrawing *drawing);
void anim_drawing_unref (AnimDrawing *drawing);

/* base may be NULL, for a sheet with no keys. */
AnimSheetDraft *anim_sheet_draft_new (AnimSheet *base);
void anim_sheet_draft_free (AnimSheetDraft *draft);

/* Consumes drawing, which replaces any with its id. */
void anim_sheet_draft_take_drawing (AnimSheetDraft *draft, AnimDrawing *drawing);

/* Its keys become blanks. */
void anim_sheet_draft_remove_drawing (AnimSheetDraft *draft, AnimId id);
void anim_sheet_draft_pin (AnimSheetDraft *draft, AnimId id, gboolean pinned);

/* Consumes draft. Its keys may be in any order; of two at one time the later counts. */
AnimSheet *anim_sheet_draft_freeze (AnimSheetDraft *draft);

AnimSheet *anim_sheet_ref (AnimSheet *sheet);
void anim_sheet_unref (AnimSheet *sheet);

static inline int
anim_sheet_count_keys (AnimSheet *sheet)
{
  return (int) sheet->keys->len;
}

static inline const AnimKey *
anim_sheet_get_key (AnimSheet *sheet, int index)
{
  return &g_array_index (sheet->keys, AnimKey, index);
}

/* The index of the key that shows at time, perhaps through a cycle, or -1 before the first. */
int anim_sheet_find_key (AnimSheet *sheet, AnimTime time);

/* These lend, and give NULL for a blank. */
AnimDrawing *anim_sheet_get_drawing (AnimSheet *sheet, AnimId id);
AnimDrawing *anim_sheet_get_drawing_at (AnimSheet *sheet, AnimTime time);

/* Lends the drawing with that name, or else with that name in another letter case, or NULL. */
AnimDrawing *anim_sheet_find_drawing (AnimSheet *sheet, const char *name);

int anim_sheet_count_uses (AnimSheet *sheet, AnimId id);
gboolean anim_sheet_has_cycle (AnimSheet *sheet);
gboolean anim_sheet_is_pinned (AnimSheet *sheet, AnimId id);

/* The number after the highest that any drawing has had for a name. */
char *anim_sheet_new_drawing_name (AnimSheet *sheet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimDrawing, anim_drawing_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimSheet, anim_sheet_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimSheetDraft, anim_sheet_draft_free)
