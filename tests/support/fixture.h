#pragma once

#include "support/support.h"

/* Make and remove the folder and the document that support.h's functions use. A benchmark, which
   has its own main, calls them with NULL. */
int fixture_begin(void **state);
int fixture_end(void **state);
