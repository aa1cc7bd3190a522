# DESCRIPTION

Makes recordings for trying and testing pipelines. They are no model of any
child, and say nothing about accuracy. The stream is marked as synthetic, and the
mark reaches every sink, through a CSV file too.

Both kinds are a wrist accelerometer, with columns _t_, _x_, _y_, _z_ and the true
_label_, from 2026-01-01 09:00 UTC. Wearers are named _sim01_, _sim02_ and so on,
and differ in tempo and vigour.

*watch*
	Quiet spells (_none_) between bouts of _flap_, _rock_ and _flap-rock_.

*watch-paper*
	The WearSense paper's _painting_, _flapping_ and _sibbing_.

# EXAMPLES

```
$ sim-src watch --duration 1min --subjects 2 | csv-sink -o capture.csv
$ head -n 1 capture.csv
t,x,y,z,label,subject,synthetic
$ wc -l <capture.csv
6001
```

# SEE ALSO

*acc-src*(1), *ethoduct-stages*(7)
