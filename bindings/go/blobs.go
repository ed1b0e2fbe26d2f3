package pairlane

// #include <pairlane/pairlane.h>
import "C"

// KZGBlob has the arguments of EIP-4844's verify_blob_kzg_proof, on the mainnet setup. That the
// commitment is the block's, or has a transaction's versioned hash, is for the caller to check.
type KZGBlob struct {
	Blob, Commitment, Proof []byte
}

func (b KZGBlob) lendTo(l *loan) (C.pairlane_item, error) {
	return C.pairlane_item{scheme: C.PAIRLANE_SCHEME_KZG_BLOB, blob: lendOne(l, C.pairlane_kzg_blob{
		struct_size: C.sizeof_pairlane_kzg_blob,
		blob:        l.bytes(b.Blob),
		commitment:  l.bytes(b.Commitment),
		proof:       l.bytes(b.Proof),
	})}, nil
}

// KZGCells has the arguments of EIP-7594's verify_cell_kzg_proof_batch, on the mainnet setup. They
// get one result, whose Position is the first cell at fault: so give each sender an item. Lists that
// differ in length are Malformed, and empty ones are Valid.
type KZGCells struct {
	Indices                    []uint64
	Commitments, Cells, Proofs [][]byte
}

func (c KZGCells) lendTo(l *loan) (C.pairlane_item, error) { return c.lendWithColumn(l, nil), nil }

func (c KZGCells) lendWithColumn(l *loan, column *C.uint64_t) C.pairlane_item {
	return C.pairlane_item{scheme: C.PAIRLANE_SCHEME_KZG_CELLS, cells: lendOne(l, C.pairlane_kzg_cells{
		struct_size:      C.sizeof_pairlane_kzg_cells,
		commitments:      l.list(c.Commitments),
		commitment_count: count(c.Commitments),
		indices:          (*C.uint64_t)(lend(l, c.Indices)),
		index_count:      count(c.Indices),
		cells:            l.list(c.Cells),
		cell_count:       count(c.Cells),
		proofs:           l.list(c.Proofs),
		proof_count:      count(c.Proofs),
		column:           column,
	})}
}

// KZGColumn is a data column: [KZGCells] with one index. An empty column is Malformed. Its sidecar's
// inclusion proof and header are for the caller to check.
type KZGColumn struct {
	Index                      uint64
	Commitments, Cells, Proofs [][]byte
}

func (c KZGColumn) lendTo(l *loan) (C.pairlane_item, error) {
	cells := KZGCells{Commitments: c.Commitments, Cells: c.Cells, Proofs: c.Proofs}
	return cells.lendWithColumn(l, lendOne(l, C.uint64_t(c.Index))), nil
}
