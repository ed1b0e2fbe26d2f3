// Written by scripts/bindgen from include/pairlane/pairlane.h, which documents it.
#![allow(dead_code, non_camel_case_types, clippy::undocumented_unsafe_blocks)]

#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_bytes {
    pub data: *const u8,
    pub size: usize,
}
pub type pairlane_status = u32;
pub const PAIRLANE_OK: _bindgen_ty_1 = 0;
pub const PAIRLANE_PENDING: _bindgen_ty_1 = 1;
pub const PAIRLANE_ERROR_ARGUMENT: _bindgen_ty_1 = 2;
pub const PAIRLANE_ERROR_UNSUPPORTED: _bindgen_ty_1 = 3;
pub const PAIRLANE_ERROR_MEMORY: _bindgen_ty_1 = 4;
pub const PAIRLANE_ERROR_SYSTEM: _bindgen_ty_1 = 5;
pub const PAIRLANE_ERROR_KEY_TABLE: _bindgen_ty_1 = 6;
pub const PAIRLANE_ERROR_REFUSED: _bindgen_ty_1 = 7;
pub const PAIRLANE_ERROR_IN_CALLBACK: _bindgen_ty_1 = 8;
pub const PAIRLANE_ERROR_FORKED: _bindgen_ty_1 = 9;
pub const PAIRLANE_ERROR_INTERNAL: _bindgen_ty_1 = 10;
pub type _bindgen_ty_1 = ::std::os::raw::c_uint;
pub type pairlane_verdict = u32;
pub const PAIRLANE_UNPROCESSED: _bindgen_ty_2 = 0;
pub const PAIRLANE_VALID: _bindgen_ty_2 = 1;
pub const PAIRLANE_INVALID: _bindgen_ty_2 = 2;
pub const PAIRLANE_MALFORMED: _bindgen_ty_2 = 3;
pub type _bindgen_ty_2 = ::std::os::raw::c_uint;
pub type pairlane_reason = u32;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_result {
    pub verdict: pairlane_verdict,
    pub reason: pairlane_reason,
    pub position: u64,
}
pub type pairlane_scheme = u32;
pub const PAIRLANE_SCHEME_MIN_PK_POP: _bindgen_ty_4 = 0;
pub const PAIRLANE_SCHEME_MIN_PK_BASIC: _bindgen_ty_4 = 1;
pub const PAIRLANE_SCHEME_MIN_PK_AUG: _bindgen_ty_4 = 2;
pub const PAIRLANE_SCHEME_MIN_SIG_POP: _bindgen_ty_4 = 3;
pub const PAIRLANE_SCHEME_MIN_SIG_BASIC: _bindgen_ty_4 = 4;
pub const PAIRLANE_SCHEME_MIN_SIG_AUG: _bindgen_ty_4 = 5;
pub const PAIRLANE_SCHEME_ETH_SYNC: _bindgen_ty_4 = 6;
pub const PAIRLANE_SCHEME_ETH_DEPOSIT: _bindgen_ty_4 = 7;
pub const PAIRLANE_SCHEME_DRAND: _bindgen_ty_4 = 8;
pub const PAIRLANE_SCHEME_EIP197: _bindgen_ty_4 = 9;
pub const PAIRLANE_SCHEME_EIP2537: _bindgen_ty_4 = 10;
pub const PAIRLANE_SCHEME_GROTH16: _bindgen_ty_4 = 11;
pub const PAIRLANE_SCHEME_KZG: _bindgen_ty_4 = 12;
pub const PAIRLANE_SCHEME_ETH_BLS_CHANGE: _bindgen_ty_4 = 13;
pub const PAIRLANE_SCHEME_KZG_BLOB: _bindgen_ty_4 = 14;
pub const PAIRLANE_SCHEME_KZG_CELLS: _bindgen_ty_4 = 15;
pub type _bindgen_ty_4 = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_verifier {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_key_table {
    _unused: [u8; 0],
}
pub const PAIRLANE_VERIFIER_EACH: _bindgen_ty_5 = 1;
pub const PAIRLANE_VERIFIER_TRUSTED_PAIRS: _bindgen_ty_5 = 2;
pub const PAIRLANE_VERIFIER_EXACT_PAIRINGS: _bindgen_ty_5 = 4;
pub const PAIRLANE_VERIFIER_ALLOW_UNSAFE: _bindgen_ty_5 = 8;
pub type _bindgen_ty_5 = ::std::os::raw::c_uint;
pub type pairlane_coordinates = u32;
pub type pairlane_mode = u32;
pub type pairlane_multiplier = u32;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_verifier_options {
    pub struct_size: usize,
    pub kernel: *const ::std::os::raw::c_char,
    pub key_table: *const pairlane_key_table,
    pub flags: u64,
    pub coordinates: pairlane_coordinates,
    pub reserved: u32,
    pub mode: pairlane_mode,
    pub multiplier: pairlane_multiplier,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_deposit {
    pub struct_size: usize,
    pub key: pairlane_bytes,
    pub signature: pairlane_bytes,
    pub withdrawal_credentials: [u8; 32usize],
    pub amount_gwei: u64,
    pub fork_version: [u8; 4usize],
    pub reserved: u32,
    pub message_root: *const u8,
    pub data_root: *const u8,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_bls_change {
    pub struct_size: usize,
    pub key: pairlane_bytes,
    pub signature: pairlane_bytes,
    pub validator_index: u64,
    pub address: [u8; 20usize],
    pub fork_version: [u8; 4usize],
    pub genesis_validators_root: *const u8,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_beacon {
    pub struct_size: usize,
    pub scheme_id: *const ::std::os::raw::c_char,
    pub key: pairlane_bytes,
    pub round: u64,
    pub signature: pairlane_bytes,
    pub previous_signature: pairlane_bytes,
    pub randomness: *const u8,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_curve {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_groth16_key {
    pub struct_size: usize,
    pub curve: *const pairlane_curve,
    pub alpha: pairlane_bytes,
    pub beta: pairlane_bytes,
    pub gamma: pairlane_bytes,
    pub delta: pairlane_bytes,
    pub ic: *const pairlane_bytes,
    pub ic_count: usize,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_groth16_proof {
    pub struct_size: usize,
    pub key: *const pairlane_groth16_key,
    pub a: pairlane_bytes,
    pub b: pairlane_bytes,
    pub c: pairlane_bytes,
    pub inputs: *const u8,
    pub input_count: usize,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_kzg_opening {
    pub struct_size: usize,
    pub commitment: pairlane_bytes,
    pub proof: pairlane_bytes,
    pub z: [u8; 32usize],
    pub y: [u8; 32usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_kzg_blob {
    pub struct_size: usize,
    pub blob: pairlane_bytes,
    pub commitment: pairlane_bytes,
    pub proof: pairlane_bytes,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_kzg_cells {
    pub struct_size: usize,
    pub commitments: *const pairlane_bytes,
    pub commitment_count: usize,
    pub indices: *const u64,
    pub index_count: usize,
    pub cells: *const pairlane_bytes,
    pub cell_count: usize,
    pub proofs: *const pairlane_bytes,
    pub proof_count: usize,
    pub column: *const u64,
}
pub type pairlane_shape = u32;
pub const PAIRLANE_SHAPE_SINGLE: _bindgen_ty_9 = 0;
pub const PAIRLANE_SHAPE_FAST_AGGREGATE: _bindgen_ty_9 = 1;
pub const PAIRLANE_SHAPE_AGGREGATE: _bindgen_ty_9 = 2;
pub type _bindgen_ty_9 = ::std::os::raw::c_uint;
pub type pairlane_key_source = u32;
pub const PAIRLANE_KEYS_COMPRESSED: _bindgen_ty_10 = 0;
pub const PAIRLANE_KEYS_INDEXED: _bindgen_ty_10 = 1;
pub const PAIRLANE_KEYS_BITS: _bindgen_ty_10 = 2;
pub const PAIRLANE_KEYS_BITLIST: _bindgen_ty_10 = 3;
pub const PAIRLANE_KEYS_DECODED: _bindgen_ty_10 = 4;
pub const PAIRLANE_KEYS_DECODED_BITS: _bindgen_ty_10 = 5;
pub const PAIRLANE_KEYS_DECODED_BITLIST: _bindgen_ty_10 = 6;
pub type _bindgen_ty_10 = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_item {
    pub struct_size: usize,
    pub scheme: pairlane_scheme,
    pub shape: pairlane_shape,
    pub key_source: pairlane_key_source,
    pub reserved: u32,
    pub key: pairlane_bytes,
    pub key_index: u64,
    pub keys: *const pairlane_bytes,
    pub key_indices: *const u64,
    pub key_count: usize,
    pub bits: pairlane_bytes,
    pub message: pairlane_bytes,
    pub messages: *const pairlane_bytes,
    pub message_count: usize,
    pub signature: pairlane_bytes,
    pub dst: pairlane_bytes,
    pub deposit: *const pairlane_deposit,
    pub beacon: *const pairlane_beacon,
    pub input: pairlane_bytes,
    pub groth16: *const pairlane_groth16_proof,
    pub kzg: *const pairlane_kzg_opening,
    pub bls_change: *const pairlane_bls_change,
    pub decoded_key: *const ::std::os::raw::c_void,
    pub decoded_keys: *const *const ::std::os::raw::c_void,
    pub decoded_signature: *const ::std::os::raw::c_void,
    pub blob: *const pairlane_kzg_blob,
    pub cells: *const pairlane_kzg_cells,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_decoded_g1 {
    pub opaque: [u64; 13usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_decoded_g2 {
    pub opaque: [u64; 25usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_running_sum {
    pub opaque: [u64; 49usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_pair {
    pub g1: pairlane_bytes,
    pub g2: pairlane_bytes,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_product {
    pub pairs: *const pairlane_pair,
    pub count: usize,
}
pub type pairlane_group_id = u32;
pub const PAIRLANE_G1: _bindgen_ty_12 = 1;
pub const PAIRLANE_G2: _bindgen_ty_12 = 2;
pub const PAIRLANE_GT: _bindgen_ty_12 = 3;
pub type _bindgen_ty_12 = ::std::os::raw::c_uint;
pub const PAIRLANE_GROUP_TRUSTED_ELEMENTS: _bindgen_ty_13 = 1;
pub type _bindgen_ty_13 = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_group {
    pub struct_size: usize,
    pub curve: *const pairlane_curve,
    pub id: pairlane_group_id,
    pub flags: u32,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_terms {
    pub elements: *const pairlane_bytes,
    pub scalars: *const pairlane_bytes,
    pub count: usize,
}
pub type pairlane_precompile = u32;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_call {
    pub precompile: pairlane_precompile,
    pub reserved: u32,
    pub input: pairlane_bytes,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_call_output {
    pub size: usize,
    pub data: [u8; 256usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_scheduler {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_scheduler_options {
    pub struct_size: usize,
    pub threads: usize,
    pub max_batch: usize,
    pub capacity: usize,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_request {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_report {
    pub struct_size: usize,
    pub results: *const pairlane_result,
    pub count: usize,
    pub gt: *const u8,
    pub gt_size: usize,
    pub output: *const u8,
    pub output_size: usize,
}
pub type pairlane_callback = ::std::option::Option<
    unsafe extern "C" fn(context: *mut ::std::os::raw::c_void, report: *const pairlane_report),
>;
pub type pairlane_priority = u32;
pub const PAIRLANE_SUBMIT_NO_WAIT: _bindgen_ty_17 = 1;
pub type _bindgen_ty_17 = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct pairlane_submit_options {
    pub struct_size: usize,
    pub priority: pairlane_priority,
    pub flags: u32,
    pub deadline_us: u64,
    pub callback: pairlane_callback,
    pub context: *mut ::std::os::raw::c_void,
}
extern "C" {
    pub fn pairlane_version() -> *const ::std::os::raw::c_char;
    pub fn pairlane_last_error() -> *const ::std::os::raw::c_char;
    pub fn pairlane_reason_name(reason: pairlane_reason) -> *const ::std::os::raw::c_char;
    pub fn pairlane_reason_description(reason: pairlane_reason) -> *const ::std::os::raw::c_char;
    pub fn pairlane_scheme_name(scheme: pairlane_scheme) -> *const ::std::os::raw::c_char;
    pub fn pairlane_scheme_find(
        scheme: *mut pairlane_scheme,
        name: *const ::std::os::raw::c_char,
    ) -> pairlane_status;
    pub fn pairlane_key_size(scheme: pairlane_scheme) -> usize;
    pub fn pairlane_signature_size(scheme: pairlane_scheme) -> usize;
    pub fn pairlane_verifier_new(
        verifier: *mut *mut pairlane_verifier,
        options: *const pairlane_verifier_options,
    ) -> pairlane_status;
    pub fn pairlane_verifier_free(verifier: *mut pairlane_verifier);
    pub fn pairlane_verifier_kernel(
        verifier: *const pairlane_verifier,
    ) -> *const ::std::os::raw::c_char;
    pub fn pairlane_network_find(
        fork_version: *mut u8,
        name: *const ::std::os::raw::c_char,
    ) -> pairlane_status;
    pub fn pairlane_groth16_key_is_forgeable(
        forgeable: *mut ::std::os::raw::c_int,
        key: *const pairlane_groth16_key,
    ) -> pairlane_status;
    pub fn pairlane_verify(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        items: *const pairlane_item,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_validate_keys(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        scheme: pairlane_scheme,
        keys: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_validate_signatures(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        scheme: pairlane_scheme,
        signatures: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_aggregate_keys(
        verifier: *const pairlane_verifier,
        sum: *mut u8,
        sum_size: usize,
        fault: *mut pairlane_result,
        scheme: pairlane_scheme,
        keys: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_aggregate_signatures(
        verifier: *const pairlane_verifier,
        sum: *mut u8,
        sum_size: usize,
        fault: *mut pairlane_result,
        scheme: pairlane_scheme,
        signatures: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_decode_keys(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        decoded: *mut ::std::os::raw::c_void,
        decoded_size: usize,
        scheme: pairlane_scheme,
        keys: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_decode_signatures(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        decoded: *mut ::std::os::raw::c_void,
        decoded_size: usize,
        scheme: pairlane_scheme,
        signatures: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_restore_trusted_keys(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        decoded: *mut ::std::os::raw::c_void,
        decoded_size: usize,
        scheme: pairlane_scheme,
        keys: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_restore_trusted_signatures(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        decoded: *mut ::std::os::raw::c_void,
        decoded_size: usize,
        scheme: pairlane_scheme,
        signatures: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_decoded_encode(
        bytes: *mut u8,
        size: usize,
        decoded: *const ::std::os::raw::c_void,
    ) -> pairlane_status;
    pub fn pairlane_aggregate_decoded_keys(
        verifier: *const pairlane_verifier,
        sum: *mut ::std::os::raw::c_void,
        sum_size: usize,
        fault: *mut pairlane_result,
        scheme: pairlane_scheme,
        keys: *const *const ::std::os::raw::c_void,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_aggregate_decoded_signatures(
        verifier: *const pairlane_verifier,
        sum: *mut ::std::os::raw::c_void,
        sum_size: usize,
        fault: *mut pairlane_result,
        scheme: pairlane_scheme,
        signatures: *const *const ::std::os::raw::c_void,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_running_sum_add(
        sum: *mut pairlane_running_sum,
        decoded: *const ::std::os::raw::c_void,
    ) -> pairlane_status;
    pub fn pairlane_running_sum_merge(
        sum: *mut pairlane_running_sum,
        other: *const pairlane_running_sum,
    ) -> pairlane_status;
    pub fn pairlane_running_sum_to_key(
        sum: *const pairlane_running_sum,
        decoded: *mut ::std::os::raw::c_void,
        decoded_size: usize,
        fault: *mut pairlane_result,
        scheme: pairlane_scheme,
    ) -> pairlane_status;
    pub fn pairlane_running_sum_to_signature(
        sum: *const pairlane_running_sum,
        decoded: *mut ::std::os::raw::c_void,
        decoded_size: usize,
        scheme: pairlane_scheme,
    ) -> pairlane_status;
    pub fn pairlane_key_table_new(
        table: *mut *mut pairlane_key_table,
        scheme: pairlane_scheme,
    ) -> pairlane_status;
    pub fn pairlane_key_table_add(
        table: *mut pairlane_key_table,
        verifier: *const pairlane_verifier,
        first_index: *mut u64,
        fault: *mut pairlane_result,
        keys: *const pairlane_bytes,
        proofs: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_key_table_add_decoded(
        table: *mut pairlane_key_table,
        first_index: *mut u64,
        keys: *const *const ::std::os::raw::c_void,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_key_table_get(
        table: *const pairlane_key_table,
        decoded: *mut ::std::os::raw::c_void,
        decoded_size: usize,
        indices: *const u64,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_key_table_append(
        verifier: *const pairlane_verifier,
        first_index: *mut u64,
        fault: *mut pairlane_result,
        path: *const ::std::os::raw::c_char,
        scheme: pairlane_scheme,
        keys: *const pairlane_bytes,
        proofs: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_key_table_open(
        table: *mut *mut pairlane_key_table,
        path: *const ::std::os::raw::c_char,
    ) -> pairlane_status;
    pub fn pairlane_key_table_free(table: *mut pairlane_key_table);
    pub fn pairlane_key_table_count(table: *const pairlane_key_table) -> u64;
    pub fn pairlane_built_in_curve_count() -> usize;
    pub fn pairlane_built_in_curve_name(index: usize) -> *const ::std::os::raw::c_char;
    pub fn pairlane_eta_curve_count() -> usize;
    pub fn pairlane_eta_curve_name(index: usize) -> *const ::std::os::raw::c_char;
    pub fn pairlane_curve_find(
        curve: *mut *const pairlane_curve,
        name: *const ::std::os::raw::c_char,
    ) -> pairlane_status;
    pub fn pairlane_curve_g1_size(curve: *const pairlane_curve) -> usize;
    pub fn pairlane_curve_g2_size(curve: *const pairlane_curve) -> usize;
    pub fn pairlane_curve_gt_size(curve: *const pairlane_curve) -> usize;
    pub fn pairlane_curve_generators(
        curve: *const pairlane_curve,
        g1: *mut u8,
        g1_size: usize,
        g2: *mut u8,
        g2_size: usize,
    ) -> pairlane_status;
    pub fn pairlane_curve_primes(
        curve: *const pairlane_curve,
        p: *mut u8,
        p_size: usize,
        r: *mut u8,
        r_size: usize,
    ) -> pairlane_status;
    pub fn pairlane_compute_pairings(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        gt: *mut u8,
        gt_size: usize,
        curve: *const pairlane_curve,
        pairs: *const pairlane_pair,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_check_products(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        curve: *const pairlane_curve,
        products: *const pairlane_product,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_group_validate(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        output: *mut u8,
        output_size: usize,
        group: *const pairlane_group,
        elements: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_group_negate(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        output: *mut u8,
        output_size: usize,
        group: *const pairlane_group,
        elements: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_group_multiply(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        output: *mut u8,
        output_size: usize,
        group: *const pairlane_group,
        elements: *const pairlane_bytes,
        scalars: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_group_add(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        output: *mut u8,
        output_size: usize,
        group: *const pairlane_group,
        lists: *const pairlane_terms,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_group_multi_scalar(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        output: *mut u8,
        output_size: usize,
        group: *const pairlane_group,
        lists: *const pairlane_terms,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_group_hash(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        output: *mut u8,
        output_size: usize,
        group: *const pairlane_group,
        dst: *const pairlane_bytes,
        messages: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_group_map(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        output: *mut u8,
        output_size: usize,
        group: *const pairlane_group,
        residues: *const pairlane_bytes,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_precompile_name(
        precompile: pairlane_precompile,
    ) -> *const ::std::os::raw::c_char;
    pub fn pairlane_call_precompiles(
        verifier: *const pairlane_verifier,
        results: *mut pairlane_result,
        outputs: *mut pairlane_call_output,
        calls: *const pairlane_call,
        count: usize,
    ) -> pairlane_status;
    pub fn pairlane_scheduler_new(
        scheduler: *mut *mut pairlane_scheduler,
        verifier: *const pairlane_verifier,
        options: *const pairlane_scheduler_options,
    ) -> pairlane_status;
    pub fn pairlane_scheduler_free(scheduler: *mut pairlane_scheduler);
    pub fn pairlane_scheduler_set_key_table(
        scheduler: *mut pairlane_scheduler,
        table: *const pairlane_key_table,
    ) -> pairlane_status;
    pub fn pairlane_submit_items(
        scheduler: *mut pairlane_scheduler,
        request: *mut *mut pairlane_request,
        items: *const pairlane_item,
        count: usize,
        options: *const pairlane_submit_options,
    ) -> pairlane_status;
    pub fn pairlane_submit_pairings(
        scheduler: *mut pairlane_scheduler,
        request: *mut *mut pairlane_request,
        curve: *const pairlane_curve,
        pairs: *const pairlane_pair,
        count: usize,
        options: *const pairlane_submit_options,
    ) -> pairlane_status;
    pub fn pairlane_submit_products(
        scheduler: *mut pairlane_scheduler,
        request: *mut *mut pairlane_request,
        curve: *const pairlane_curve,
        products: *const pairlane_product,
        count: usize,
        options: *const pairlane_submit_options,
    ) -> pairlane_status;
    pub fn pairlane_submit_multi_scalar(
        scheduler: *mut pairlane_scheduler,
        request: *mut *mut pairlane_request,
        group: *const pairlane_group,
        lists: *const pairlane_terms,
        count: usize,
        options: *const pairlane_submit_options,
    ) -> pairlane_status;
    pub fn pairlane_request_cancel(request: *const pairlane_request) -> pairlane_status;
    pub fn pairlane_request_free(request: *mut pairlane_request);
}
