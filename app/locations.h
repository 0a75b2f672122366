/* Where both programs find their own files: beside them, wherever they were installed or have been moved to, or
 * else in the folder that they were built in, or else under the prefix that they were built for. */
#pragma once

typedef enum
{
  PB_FOLDER_DATA,
  PB_FOLDER_SCHEMAS,
  PB_FOLDER_LOCALE,
} PbFolder;

/* A new absolute path, which need not exist. */
char *pb_find_folder (PbFolder folder);

/* Takes the user's locale, and Pegbar's messages in it. It comes first in main. */
void pb_use_translations (void);
