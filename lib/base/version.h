#pragma once

#define ETHODUCT_VERSION "0.1.0"
