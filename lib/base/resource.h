/* Files that ship with the product. They are found from the executable's own place, so the build
 * tree and any install prefix work alike. */
#pragma once

/* The folder of the running executable. */
char *resource_program_folder(void);

/* For instance resource_path("models/stereotypy.model"). */
char *resource_path(const char *name);
