module pairlane/examples/ckzg

go 1.22

require (
	github.com/ethereum/c-kzg-4844/v2 v2.1.8
	pairlane v0.0.0
)

require github.com/supranational/blst v0.3.17 // indirect

replace pairlane => ../..
