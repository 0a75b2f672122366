/* Copies linked files beside their document. */
#pragma once

#include "base/progress.h"
#include "doc/doc.h"

/* Copies each that is not already in or below the folder of the document's file into a folder beside it, and
 * gives the document with its links there. No file is ever replaced. out_notice gets a translated line for the
 * user. */
AnimDoc *anim_doc_collect_files (AnimDoc *doc, const char *document_path, AnimProgress *progress,
                                 char **out_notice, GError **error);
