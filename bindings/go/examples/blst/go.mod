module pairlane/examples/blst

go 1.22

require pairlane v0.0.0

require github.com/supranational/blst v0.3.17

replace pairlane => ../..
