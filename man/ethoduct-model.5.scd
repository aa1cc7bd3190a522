ethoduct-model(5) "ethoduct"

# NAME

ethoduct-model - the file that train-sink writes and classify reads

# DESCRIPTION

A model is one MessagePack map of at most 1 GiB. It holds only data, and all of it
is checked when it is loaded. Readers skip entries that they do not know.

*format*, *version*
	_ethoduct-model_, as the first entry, and 1.

*schema*, *columns*, *attributes*, *provenance*
	As in the training stream's header (*ethoduct-frames*(5)), but with only the
	features. A nominal one lists its values in _names_.

*classes*, *class\_rows*
	The classes in order, and how many training rows each had.

*participants*
	How many the training stream named. Their names are not stored.

*settings*
	The learner and its options, as text.

*output\_attributes*
	Attributes to set on each segment of predictions, for later stages.

*background*, *threshold*
	Nil, or the class of no behaviour, if the others are kinds of one; and the
	probability that those must pass together to be the answer.

*personal*
	Nil, or a second classifier, from *adapt-sink*(1), that tells those kinds apart.

*classifier*
	Bytes; see below.

*crc*
	The CRC-32 of all that comes before this last entry.

Provenance holds the names of input files, without their folders, and options as
they were typed. An *svm-rbf* model holds the features of many training rows.
Read *classify --info* before sharing a model.

# THE CLASSIFIER

A count is an unsigned LEB128 number, a real is a little-endian float32, and a
list is a count and then its items. _K_ is the number of classes that had rows.
In order:

. The list of those classes' indices.
. A list of at most two mappings, each of which makes new features.
. The verdict: 0 and a forest; 1 and Bayes factors; 2 if the last features are
  the classes' logarithms; 3 if they are the log odds of each pair of classes.
. 0; or 1 and a real for each feature, its importance.

A *mapping* is a list of inputs and a list of at most two layers. An input is a
feature, a nominal value plus 1 (or 0), and three reals: centre, factor, and the
result for a missing value. A layer is an activation (0 linear, 1 rectified, 2
Gaussian) and a list of units. A unit is its number of weights; 0, or 1 and a
source for each; the weights; and a bias, which for a Gaussian unit is its gamma.

A *forest* is a list of trees. A tree is a real weight, its numbers of splits and of
mixed leaves, the root's link, the splits breadth first, and then _K_ bytes of class
weights for each mixed leaf. A split is 3 times its feature plus its test (0 at most, 1 at least, 2
equal), a 32-bit key, and the links for passing and failing. A missing value
fails. The key is the threshold's bits with the sign bit set, or for a negative
threshold their two's complement. A link is 0 for the next split not yet linked, 1
for the next mixed leaf, or 2 plus a class.

*Bayes factors* are _K_ log priors, a list of normal factors (a feature, _K_ means,
_K_ deviations) and a list of tables. A table is a feature, its parent table plus 1
(or 0), a list of real cuts, and log probabilities by the parent's state (unknown
first), its own state and class.

# EXAMPLES

```
$ sim-src watch | window 2s | wvfeat | train-sink -o m.model
$ python3 -c 'import msgpack; print(msgpack.load(open("m.model", "rb"))["classes"])'
['flap', 'flap-rock', 'none']
```

# SEE ALSO

*train-sink*(1), *adapt-sink*(1), *classify*(1), *ethoduct-frames*(5)
