// The curves that pairlane knows by name. docs/reference/curves.md says where each comes from.
#include <algorithm>
#include <array>
#include <atomic>
#include <memory>

#include "engine/curves/curve.h"

namespace pairlane {
namespace {

// A definition that costs nothing until it is used. The strings are hex.
struct BnText {
  std::string_view name;
  std::string_view u;
  int b;
  int beta = -1;
  std::array<int, 2> xi;
  Twist twist = Twist::kD;
  std::array<std::string_view, 2> g1;
  std::array<std::string_view, 4> g2;  // x and then y, each with its real part first.
  std::string_view svdw_c3 = "0";
};

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long numbers take two lines.
constexpr auto kBnCurves = std::to_array<BnText>({
    {.name = "bn158",
     .u = "-4010000001",
     .b = 17,
     .xi = {4, 1},
     .g1 = {"24240d8241d5445106c8442084001384e0000012", "4"},
     .g2 = {"f0a5f3818d004ee6e0a12e5de6fcbba1032accf", "160aab74b4428342a71ec36da3021f68d37c48a9",
            "22fcba3ad4aae30494037116fddfdcee36ab4973", "3da558bfa23060ef708d7a218681c606442be15"}},
    {.name = "bn190",
     .u = "-400000c00001",
     .b = 4097,
     .xi = {64, 1},
     .g1 = {"240001b0000948001e60004134005f10005dc0003a800012", "40"},
     .g2 = {"9de9acc0fae22a97f420cb9ff64073f17015191c29d98eb",
            "bec72e7c57641897e8f036bf0935a047bb5f1de556bf8df",
            "1088cde707812ed733ce5062ccb54c4fbc3a0d5934aa88f9",
            "a6c6cca1ab4d700306749e3f049bd928c30b4f1732fed95"}},
    {.name = "bn222",
     .u = "3ff00000000001",
     .b = 257,
     .xi = {16, 1},
     .g1 = {"23dc0d7dc02402cde486f4c00015b5215c0000004c6ce00000000066", "10"},
     .g2 = {"149ed848bf543d3c28218b2048cd9ca6be858168a411f61cd90a7bc5",
            "1a1b98e924e89867f67b5848c493a7c8936e616bc131fbecf0d6c974",
            "118f8a67be64190032a9924caf25226e1e0b223771dea4539c3af33",
            "d67327880ebdbfca4af393883671fc6234a530305f37c53c95e04c5"}},
    {.name = "bn254",
     .u = "44e992b44a6909f1",
     .b = 3,
     .xi = {9, 1},
     .g1 = {"1", "2"},
     .g2 = {"1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
            "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2",
            "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
            "90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"},
     .svdw_c3 = "16789af3a83522eb353c98fc6b36d713d5d8d1cc5dffffffa"},
    {.name = "bn254b",
     .u = "3fc0100000000000",
     .b = 5,
     .beta = -5,
     .xi = {0, 1},
     .g1 = {"1", "d45589b158faaf6ab0e4ad38d998e9982e7ff63964ee1460342a592677cccb0"},
     .g2 = {"19b0bea4afe4c330da93cc3533da38a9f430b471c6f8a536e81962ed967909b5",
            "a1cf585585a61c6e9880b1f2a5c539f7d906fff238fa6341e1de1a2e45c3f72",
            "17abd366ebbd65333e49c711a80a0cf6d24adf1b9b3990eedcc91731384d2627",
            "ee97d6de9902a27d00e952232a78700863bc9aa9be960c32f5bf9fd0a32d345"}},
    {.name = "bn254m",
     .u = "-3fbfffffe0000001",
     .b = 5,
     .xi = {1, 1},
     .twist = Twist::kM,
     .g1 = {"2370d76fdcd72849e089444d6b1f780974843ff7924000157c7ffff640000012", "2"},
     .g2 = {"9a9374e2d23c2704f0df26ecfafecbcc8eb1444c63743cc9894757312b7a869",
            "169212a480ea7d3c5ff388940bcf6b5a90191034c8b58ec9e22983e9ed688f6c",
            "1bb6121b272f2cc9b7113d06857e03bffa253d95b771975dd6ae1898a28606",
            "e9ee3f6ce63a2c750a39184f051bf57007b81214d9729d5c63f42f01ffe1f94"}},
    {.name = "bn254n",
     .u = "-4080000000000001",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"2523648240000001ba344d80000000086121000000000013a700000000000012", "1"},
     .g2 = {"61a10bb519eb62feb8d8c7e8c61edb6a4648bbb4898bf0d91ee4224c803fb2b",
            "516aaf9ba737833310aa78c5982aa5b1f4d746bae3784b70d8c34c1e7d54cf3",
            "21897a06baf93439a90e096698c822329bd0ae6bdbe09bd19f0e07891cd2b9a",
            "ebb2b0e7c8b15268f6d4456f5f38d37b09006ffd739c9578a2d1aec6b3ace9b"}},
    {.name = "bn254p",
     .u = "-3ffdfffffffffffd",
     .b = 5,
     .xi = {1, 2},
     .g1 = {"23fb8035fee00238b0af7a840ea0008f370c23cffffffb1ba72400000000101a", "2"},
     .g2 = {"17a6fc9f7869cb931507d9eb9d453a7fbec1193a791582a7d9a2254f7272422a",
            "a3b677aafe8d87dbfa50d84bab0587af9ba18a0d60105c48065e0b05547d692",
            "a98d6ad72ba96af720825f330883923054e8066333ec6e4c930261786fe9346",
            "1a5f3a8f60f04e4cc81dfeb0d763cf4cadf443bef6b70931c414a2b3f6db6388"}},
    {.name = "bn258",
     .u = "-8000000000440081",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"24000000004c8090d8003cf6e6d91a9fa79aa3ca3621b41a305dc4de972592712", "1"},
     .g2 = {"1edcfc8d7cdd76de3dccdc858ac8c4db38ddcdd0fdd1c7dde0d47842f3c7c9551",
            "1ddb1185b761328819380f87b5447f3a7aeb880343e98b94409af93d991b24030",
            "8013446ce499a6dca305865f80f3dacc4f42f1852f577b56de81a6d0754e1e1a",
            "1cf8ef68bd364eca8359cf5a8efc454b966994143060165eea7e7d02a206fc098"}},
    {.name = "bn286",
     .u = "-400400004000000001",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"240900d8991b25b0e2cb51dda534a205391892080a008108000853813800138000000012", "1"},
     .g2 = {"53e6c2005647b02c8b6495359a99a244595890a5a46e458f9d785bedae58a8d172a59f",
            "97e7854fcbc1a6c2dc584e513c560d45d47555170423a58b8d46955b6f766a56843b0a3",
            "1f3140102c724cfaef589ce1bffd42320dfede2089fcaeeaa8564fa3e6fb23798616aecd",
            "22043b9b72404714410e17d7fbe45465177dab9531ef5ca38e91037d0f13e8f0cfbef895"}},
    {.name = "bn318",
     .u = "40004000000000000003",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"24009000d800900024075015f015f0075000008f411e808f4000000004e484e4800000000000101a",
            "1"},
     .g2 = {"819a501a767b2127333e713598f249e8da824a60a0d098dd1cd6834b2c26c067583cdbbec76cbfe",
            "194257dd5b0faa848322ef84dfbea8b0c38563f2366f5d17de688c89e4a058e50dacd949388e2887",
            "23b561ec7688244ae9fb801a94674f54403313b07a1944c7f0a69151deb8b3929ce988a4c7524491",
            "18e2fc17b3f834a48f41912b24ef0d62f8d94abd8adf291e9728078aa81743eee37cafe67d37e73e"}},
    {.name = "bn350",
     .u = "-3fffe00000000010000001",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"23ffb80035ffee24020a01cafd738ec3f24b475ebc0ad0f6a0530fd78443fdf01a3ff64084000004"
            "e0000012",
            "1"},
     .g2 = {"145709ac417c9137f33078426944d16fe6d5708214319f3f72eb840af5ef47a8a14418a4c75b4c39"
            "fbb2035d",
            "a43ddfec3c8259d7fa39fec057687db47a31103c9a5454e47825e47905f6510f50d20b6994f934d4"
            "ffbd357",
            "190ced3eecda3291d9f28867fa2c72e689a498c237d041163e81c9bdf982ab0279f2b60ac698624e"
            "f21157ce",
            "12180626319ae8914309c1c2caba0f05d79f819354b54dc3d71a9b126fa3266a94ccabe3d7277122"
            "bfc4d350"}},
    {.name = "bn382",
     .u = "-400011000000000000000001",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"240026400f3d82b2e42de125b00158405b710818ac00000840046200950400000000001380052e00"
            "0000000000000012",
            "1"},
     .g2 = {"48ce504c7e3dd505abf57aeff587878bec2344aee11e45a193257ef2a4e33c2e076f89bb4f3d2bc0"
            "06dea03475b350e",
            "1602e53ca16fb62097cf2f090191dfd3ffbf2eff2d98f82ebc443eaf92c65f07d4750825a96e5e52"
            "ef813b9e3a97ce05",
            "1b4e6e46d5858853880c5594d4eb3f26643d7f12a1ab1e7a572ac46e6ca3ffdbfe75ba5ebbf98225"
            "d2b4dab84a318815",
            "99df92a7c218b45fc2d896fdf5eb97294e3a82e1be8b1576aaaee24f7cc79098c6bf5bc35e93f06a"
            "c0817c634738ee0"}},
    {.name = "bn414",
     .u = "-40000fffffff80000000000001",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"240024000d7ee23f2823ca035d31b144364c75e59aefff60544845142000765efff7c00000211380"
            "04dfffffd900000000000012",
            "1"},
     .g2 = {"15ca27f871f84daaa05ef357ba731d2391d98ff421a1e0416c1d85d6a5f5964ba3eb6adff2e2c7fb"
            "1c8c89ef1860097306f84a56",
            "1c022acb6c8c29f7deed025715db21453a45195d6c461a67e393d3cdcfb689043758c51d5d82eb3e"
            "2c5d9272a04ff186b2cd4365",
            "1826f545af590712f59e06a77845d0a2efb7dd0142f65ad4463e7d6d9d1d7cb8b4bda5f84b9da543"
            "7bf226ad5f47c74d7b88d1dd",
            "c69a3583c502611bed96bcba386e855fcd8448921de50c5001e77b5e8b6c7e7cf8d57f7e9eec23f5"
            "362ded163f5e8a22f7a8803"}},
    {.name = "bn446",
     .u = "4000000000000000001000000001",
     .b = 257,
     .xi = {16, 1},
     .g1 = {"2400000000000000002400000002d00000000d800000021c0000001800000000870000000b040000"
            "0057c00000015c000000132000000066",
            "10"},
     .g2 = {"1dfcebae017ec74d18bfcf2cabb36b7b53b64ad3de65b2e1f7991a38adb90be52ff2ac01b15eddaa"
            "eb92de6338a40f24a5052a3bba1f755d",
            "4cc6e0e84fc2fe13ffcb9b6f716ae188d1532b57754ca4fbd9058e3b7c6419933e76d470ba8365e2"
            "1dab35662cd74c0a381020df944cdd2",
            "13043ee14f4be8fbf314d15d49acd7928dd6d12cf903d5485f8eda2b343a2f8e43a61d9ff1fc7478"
            "8dba03b064498b143171a0885ad9ec37",
            "91f93beb46071dedf410dc5a7662dd8b4bbc8be5d3a8662009a4c2c0577f82a2337d208379f21c65"
            "f90fe1d90482cc48dec83bfb8ad8e45"}},
    {.name = "bn462",
     .u = "4001fffffffffffffffffffffbfff",
     .b = 5,
     .xi = {2, 1},
     .g1 = {"21a6d67ef250191fadba34a0a30160b9ac9264b6f95f63b3edbec3cf4b2e689db1bbb4e69a416a0b"
            "1e79239c0372e5cd70113c98d91f36b6980d",
            "118ea0460f7f7abb82b33676a7432a490eeda842cccfa7d788c659650426e6af77df11b8ae40eb80"
            "f475432c66600622ecaa8a5734d36fb03de"},
     .g2 = {"257ccc85b58dda0dfb38e3a8cbdc5482e0337e7c1cd96ed61c913820408208f9ad2699bad92e0032"
            "ae1f0aa6a8b48807695468e3d934ae1e4df",
            "1d2e4343e8599102af8edca849566ba3c98e2a354730cbed9176884058b18134dd86bae555b78371"
            "8f50af8b59bf7e850e9b73108ba6aa8cd283",
            "a0650439da22c1979517427a20809eca035634706e23c3fa7a6bb42fe810f1399a1f41c9ddae32e0"
            "3695a140e7b11d7c3376e5b68df0db7154e",
            "73ef0cbd438cbe0172c8ae37306324d44d5e6b0c69ac57b393f1ab370fd725cc647692444a04ef87"
            "387aa68d53743493b9eba14cc552ca2a93a"}},
    {.name = "bn478",
     .u = "-3fffffffffffffff7ffffffff80001",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"23fffffffffffffedfffffffee0001b3600000006bfff5db835fff5d28085442328002888f96f294"
            "4d7ded781430ffd780065fff010020fffd900012",
            "1"},
     .g2 = {"17d42aa724406c8ea4393cdda9695cadf88cd52d0b88c63d2e98e1cd9529a3bfbb80abf81c75e71a"
            "685ebd16ace6db2bafcfdf42d165b7cd4c3b3673",
            "230790d7becb6812abaacdcf87674ff11e6ce425b17abbe5aabcd36a34542628498f27af9767b1c3"
            "05566360dfa548669579b4ca45c58263d40dbb33",
            "221aac19cb331dae87c46573a09207e4eba31d862faba541e86ea8876dd86499e7673b76bd279758"
            "1683bedf5f9b20203a529f5bcb79687c48b28a16",
            "d132d7af8570e941a9e043eb20f7adff81ef6ea51da6c707b745b3ad778ca5306f25874e72159c68"
            "ce6739fff3d03a3c4cb848008d7eec26e8b85ae"}},
    {.name = "bn510",
     .u = "-4000000000000000001c000000000001",
     .b = 257,
     .xi = {16, 1},
     .g1 = {"2400000000000000003f000000000001b0002958000000000237000c0f0000084000f8100151a400"
            "073800242d00001380019440000000000888000000000012",
            "10"},
     .g2 = {"10724c7f9800abb2049cdbdf8da7baa9cdcf741a7f38088be7110404deba8d0229e406eb11649433"
            "c80ea3871a2a573757e637f7dac9028bebc2302e19be63c1",
            "7c0b0f7c5234ceb1c6e9596790912df0e635b78dbfec27f02aa64795b740e5a6e49e4f49dfe7bf9c"
            "42634142e28dbe8c62b117af792ef92df43f775608a3e4b",
            "2221d26c3b0a60884740d39a41a190c041cf6c17e2ab122e955e3c55c492e3535917b8fd36919fbc"
            "a19162fa5db0245a944ecb422154543781b60873036c81c1",
            "111ca5d6fc4f77c4bcb3df86bf8b67c63d1006df7a8ac43c3047095b668b03b60c6981b9c0e3db78"
            "7b81dadc234b7db69b7fa354b95c884d6f61af033b7eb8da"}},
    {.name = "bn542",
     .u = "-4000040000000000000000000040000001",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"2400090000d80009000024000090001b01b1b051090510001b00d8001b0510d8a2084511080008d0"
            "00090510005110800108138025380001b00000084000001380000012",
            "1"},
     .g2 = {"1e825b32af3f9bd7d0cecbc699f3b19f3077cbc63fe63296dc6446cb9cbb5710ff51a49c45c5325c"
            "f431b326e5daa687c5a73c6b546d1b4f415508f16cccd3271a9bf9a0",
            "127390cd7fad8406df14fff853b11fa70ded9a76d62fe384ef2765b7ee3da46550c3f65cbd14b704"
            "4f83ad5a7947df4aee9c1a085e4b68a12ea67dba409ee159b3b108b6",
            "2cdbd2bebb240bb46d83a4c656b2e4256ee8c9602cc288755849e1168b1ddfeb78d7991e32019baf"
            "2fc43db141cc639e933a587a72cb8f8c74e90326e8480348d7f147e",
            "1766e1b99d537448f7a7357becb18a0a53a0e0acdb78bfc31a248f09a3ad79903882853759f61fe9"
            "d07b78e2c7d2796d01f2924eea83d47f4325dc5c2dbd8bfc0f4e0057"}},
    {.name = "bn574",
     .u = "-400000fffff8000000000000000000000001",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"2400023ffffb7fff4c00002400167fffee01aee014423faefffb5c000a200050ffff2808400041ff"
            "fe73fff7c000210000000000001380004dfffd90000000000000000000000012",
            "1"},
     .g2 = {"211e292bf89addfa562ffaa59e0185c84c2b5193f7957cc176fe6eef4069d62602883c1c2fbb9d2a"
            "c06328475c357e8fa8cfb1c5b7a6b9f657821f16a71d71c0225676e83ced6ce9",
            "1e2591775a35ef0adbbe2ebdf201e304f44c1262f0c585125405d5a99c39e5b2bf505ad6f082eef2"
            "52082b0de8d6d9c99f22cc6da80f28bbbb34401a8a4037b0e4b42db74a779792",
            "2001724d591f54bb850b3785614484464ba0e5becb393a98c8bef446bce43f8b159cea6d16371686"
            "923e398aee2c2b4f277532f552d48517733ecabb452b1020843952e13dd4afc2",
            "194842dc1418e96a83ef89f8948969bd151aff2097d0d2f6e1c1fd4e4c8dd232ee31ec67bc781dd0"
            "880a3a41ed4e5f44b932e431666501ca7fdb034e96e354cc25c472eb5f5e7701"}},
    {.name = "bn606",
     .u = "-3fffffffffffff800000000000000000000101",
     .b = 2,
     .xi = {1, 1},
     .g1 = {"23fffffffffffee00000000000036000000241affb7ffffff275e0024000001b1440000d94482df2"
            "7fffc9aedf0000000036512100245142137fffffb75d7bd900000000000000246c844e12",
            "1"},
     .g2 = {"b607c11b3611825c9f2ea45c75e035dafb985d3e7f77579a4fbbd43373a0beab152796126501080d"
            "7344d32c05522f810b01953a5df1ebc0fd7774121c492aeb690291a77c750e78cdf914",
            "23cb176534606b0f53ebe5bbf2b88bca5ce98168ef57704d5b84b245e77dbad4c9c868440630b5a1"
            "28bf0ef166f18b39341e36b8b96a1e98e4713e0002201a0c349116d8f464bf93d5d9935a",
            "ad89e0ccd808e1b4b141a5f2d4760f286ad5b21c15d8842ec51a03561524a8b992e7c6770b2052da"
            "0c40fc59a2c6be484692ac6a3f8138aec69aa9fd950638219f58b6773bf8594ba38d327",
            "18d0630a25b54eb265c33bc0f81bc42a485e3af1035088b9bed9bff7d0d0057c813b7745c73f6de1"
            "72d83594e83587d5c1c54135353d5411265f21bd3e95e808224d25a882e03e90e899930c"}},
    {.name = "bn638",
     .u = "3ffffffefffffffffffffff00000000000000001",
     .b = 257,
     .xi = {16, 1},
     .g1 = {"23fffffdc000000d7fffffb8000001d3fffff942d000165e3fff94870000d52ffffdd0e00008de55"
            "c00086520021e55bfffff51ffff4eb800000004c80015acdffffffffffffece00000000000000066",
            "10"},
     .g2 = {"2201fed9d8627e8fad306efb617288ab41672c53bbf777a43722f29a26b2509963ef4aedf86b6e85"
            "511a05c740770be27521e27afb70da2ddf4bebe704fda7cfde1e83ccf58056fe8c846115cf4ca1ac",
            "c1af6b74ee9107aa2095e446290088997ef7fb47521bd7f015006cedc1bfba192d00b0fdffb03e53"
            "76318850ab18c043ddb3a5068a3cba90f5da93a3e797b16a16bc658d89e75d1f1ff396c24b7d701",
            "e7332a1e4ba6d21ceb40068b08632a3aaa51bb8d1112237bca990ff255ce2c88da3bbce18d3906c5"
            "90524f8c8057b747b90409e1eb5033e403b880d79e5a0df7a8c425d6fc648ed7ad0c02368f2650f",
            "1b5351a603f7f1c2b7513b77b2bd756d666ad29567b73c75af083677751157bf2a188149e7c1e7a4"
            "43e9bb4b35902cc490f2e524e29e9561ce21ae17f47f5a9cf03b184750152534875ec9bccc1698e1"}},
});
// NOLINTEND(bugprone-suspicious-missing-comma)

constexpr std::string_view kBls12Name = "bls12-381";

constexpr auto kNames = [] {
  std::array<std::string_view, 1 + kBnCurves.size()> names = {kBls12Name};
  std::ranges::transform(kBnCurves, names.begin() + 1, &BnText::name);
  return names;
}();

CurveDefinition definition_of(const BnText& text) {
  const auto literal = Integer::from_literal;
  const bool negative = text.u.starts_with('-');
  return {.name = std::string(text.name),
          .family = CurveFamily::kBn,
          .u_magnitude = literal(text.u.substr(negative ? 1 : 0)),
          .u_negative = negative,
          .b = text.b,
          .beta = text.beta,
          .xi = text.xi,
          .twist = text.twist,
          .g1 = {{literal(text.g1[0])}, {literal(text.g1[1])}},
          .g2 = {{literal(text.g2[0]), literal(text.g2[1])},
                 {literal(text.g2[2]), literal(text.g2[3])}},
          .svdw_c3 = literal(text.svdw_c3)};
}

// Each is made on first use, with no lock that a forked child could find held.
const Curve& bn_curve(size_t index) {
  static constinit std::array<std::atomic<const Curve*>, kBnCurves.size()> curves{};
  const Curve* known = curves[index].load();
  if (known != nullptr) return *known;
  auto made = std::make_unique<const Curve>(definition_of(kBnCurves[index]));
  return curves[index].compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

}  // namespace

const Curve& bn254() { return *find_curve("bn254"); }

std::span<const std::string_view> built_in_curve_names() { return kNames; }

std::span<const Curve* const> built_in_curves() {
  static const auto curves = [] {
    std::array<const Curve*, kNames.size()> all{};
    std::ranges::transform(kNames, all.begin(), find_curve);
    return all;
  }();
  return curves;
}

const Curve* find_curve(std::string_view name) {
  if (name == kBls12Name) return &bls12_381();
  const auto* found = std::ranges::find(kBnCurves, name, &BnText::name);
  return found == kBnCurves.end() ? nullptr : &bn_curve(found - kBnCurves.begin());
}

}  // namespace pairlane
