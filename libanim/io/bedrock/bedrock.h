/* Minecraft Bedrock's models (.geo.json) and clips (.animation.json), for the format of that name and for packs
 * that hold such files. Names are those that anim_clip_reader_load takes, and errors name any file but the main
 * one. */
#pragma once

#include "io/clips/lint.h"

/* One animation file as it was read. It never changes. */
typedef struct AnimBedrock AnimBedrock;

/* Adds a node for each bone, with its boxes, and for each locator. A unit of the rig is a block, and the axes
 * are glTF's. It sets the rig's front. Unless the error is ANIM_ERROR_LIMIT, a failure adds nothing. */
gboolean anim_bedrock_read_model (AnimClipReader *reader, const char *name, GError **error);

/* Adds the file's clips in its order, even those that share a name. A rate of { 0 } is guessed. Each clip's
 * range rule is ANIM_RANGE_END, and its events are "sound NAME", "particle NAME at LOCATOR" and "script TEXT".
 *
 * A bone is the rig's first node of that name in any letter case, or else a new one. It has the channels
 * "position", "rotation" (three angles in degrees) and "scale", all relative to the rest pose, which is moved
 * out of the node's slots for that. So read any glTF clips first. A node that they move, or that is scaled at
 * rest, is left as it is, and the bone is a new parent of the same name. */
AnimBedrock *anim_bedrock_read_clips (AnimClipReader *reader, const char *name, AnimRate rate, GError **error);

void anim_bedrock_free (AnimBedrock *file);

/* Puts the file, with the edits to its clips. Events that did not come from it are ignored. With in_pack, so
 * are new markers, and without a note; and no easing is written that the channel did not have. */
void anim_bedrock_write (AnimClipWriter *writer, const AnimBedrock *file, gboolean in_pack);

typedef enum
{
  ANIM_BEDROCK_TWO_CHANNELS, /* for one bone and property; the later was read */
  ANIM_BEDROCK_SHARED_NAME,  /* the model has several nodes of the bone's name */
  ANIM_BEDROCK_NOT_IN_MODEL, /* only if there is a model */
  ANIM_BEDROCK_BAD_KEYS,     /* a time that is negative, repeated or no number, or a value that is no vector */
  ANIM_BEDROCK_MOLANG,
  ANIM_BEDROCK_RELATIVE_TO,
  ANIM_BEDROCK_TIME_UPDATE, /* anim_time_update */
  ANIM_BEDROCK_EFFECTS,     /* sounds, particles or a timeline */
} AnimBedrockFaultKind;

typedef struct
{
  AnimBedrockFaultKind kind;
  AnimSpot spot; /* it always has a clip, and a node unless it is of the last two kinds */
} AnimBedrockFault;

/* Each AnimBedrockFault that the file would have if it were written now. */
GArray *anim_bedrock_list_faults (const AnimBedrock *file, AnimLibrary *library);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimBedrock, anim_bedrock_free)
