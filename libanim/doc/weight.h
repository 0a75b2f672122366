#pragma once

#include "doc/doc.h"

/* About how many bytes doc holds that it does not share with other, leaving out pixels and the selection. It
 * looks only into the layers that differ. */
gsize anim_doc_weigh_against (AnimDoc *doc, AnimDoc *other);
