// A pass for --check, which clang runs if it is given this library with -fpass-plugin.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

#include "isa/program/shared_overrun.hpp"

namespace heddle {
namespace {

constexpr unsigned kSharedSpace = 3;

llvm::Use* address_of(llvm::Instruction& access) {
  if (llvm::isa<llvm::StoreInst>(access)) return &access.getOperandUse(llvm::StoreInst::getPointerOperandIndex());
  const bool is_first = llvm::isa<llvm::LoadInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(access);
  return is_first ? &access.getOperandUse(0) : nullptr;
}

void bound(llvm::Instruction& access, llvm::Use& address) {
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(address, objects);
  const auto* const array = objects.size() == 1 ? llvm::dyn_cast<llvm::GlobalVariable>(objects[0]) : nullptr;
  if (array == nullptr || array->isDeclaration() || address->getType()->getPointerAddressSpace() != kSharedSpace)
    return;
  llvm::IRBuilder<> builder(&access);
  llvm::Value* const offset =
      builder.CreateSub(builder.CreatePtrToInt(address, builder.getInt32Ty()),
                        builder.CreatePtrToInt(const_cast<llvm::GlobalVariable*>(array), builder.getInt32Ty()));
  llvm::Value* const is_inside =
      builder.CreateICmpULT(offset, builder.getInt32(access.getDataLayout().getTypeAllocSize(array->getValueType())));
  address.set(builder.CreateSelect(is_inside, address,
                                   builder.CreateIntToPtr(builder.getInt32(kOverrunAddress), address->getType())));
}

struct SharedBounds : llvm::PassInfoMixin<SharedBounds> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& /*analyses*/) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (llvm::Use* const address = address_of(instruction)) bound(instruction, *address);
    }
    return llvm::PreservedAnalyses::none();
  }
};

}  // namespace
}  // namespace heddle

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "heddle", "1", [](llvm::PassBuilder& builder) {
            builder.registerOptimizerLastEPCallback(
                [](llvm::ModulePassManager& passes, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase) {
                  passes.addPass(llvm::createModuleToFunctionPassAdaptor(heddle::SharedBounds()));
                });
          }};
}
