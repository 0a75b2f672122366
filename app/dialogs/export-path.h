/* The names that the export dialog suggests and accepts. None of these touches the disk. */
#pragma once

#include "editor/editor.h"
#include "io/export/export.h"

/* Beside the document, and under its name. A sequence gets a folder of its own. */
char *pb_export_path_suggest (PbEditor *editor, const AnimExporter *exporter);

/* What was typed, made into a full path with an extension. A relative one is beside the document. */
char *pb_export_path_complete (PbEditor *editor, const AnimExporter *exporter, const char *typed);

/* The same place and name, for another format. */
char *pb_export_path_convert (PbEditor *editor, const char *path, const AnimExporter *from,
                              const AnimExporter *to);

/* The format that a name being typed asks for, which may be the current one. */
const AnimExporter *pb_export_path_find_format (const char *typed, const AnimExporter *current);
