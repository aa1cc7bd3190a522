# make model          train the bundled models again, from the public data in ETHODUCT_DATA
# make model-scores   print the figures of their card

ETHODUCT_DATA ?= ../shared/data
WITH_DATA = PATH='$(abspath $(BUILD))/bin':$$PATH ETHODUCT_DATA='$(ETHODUCT_DATA)'

.PHONY: model model-scores

model: programs
	$(WITH_DATA) models/train models
	@$(MAKE) programs

model-scores: programs
	@$(WITH_DATA) python3 models/scores.py
