#pragma once

#include "model/eden/eden.h"

/* Saves or restores all but the params. */
void eden_archive(Eden *eden, Archive *archive);
