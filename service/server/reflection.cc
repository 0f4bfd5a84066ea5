#include "service/server/reflection.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"
#include "grpc/reflection/v1/reflection.pb.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "grpcpp/impl/rpc_service_method.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/method_handler.h"
#include "grpcpp/support/sync_stream.h"
#include "service/server/calls/method.h"

namespace lanesim::server {
namespace {

using ::google::protobuf::FileDescriptor;
using ::grpc::reflection::v1::ServerReflectionRequest;
using ::grpc::reflection::v1::ServerReflectionResponse;
using ReflectionStream =
    grpc::ServerReaderWriter<ServerReflectionResponse, ServerReflectionRequest>;

void Refuse(grpc::StatusCode code, const char* message,
            ServerReflectionResponse& response) {
  response.mutable_error_response()->set_error_code(code);
  response.mutable_error_response()->set_error_message(message);
}

// Answers with `file`, and then with each file that it needs.
void DescribeFile(const FileDescriptor* file,
                  ServerReflectionResponse& response) {
  if (file == nullptr) {
    Refuse(grpc::NOT_FOUND, "the file or symbol was not found", response);
    return;
  }
  std::vector<const FileDescriptor*> files = {file};
  for (size_t next = 0; next < files.size(); ++next) {
    google::protobuf::FileDescriptorProto described;
    files[next]->CopyTo(&described);
    response.mutable_file_descriptor_response()->add_file_descriptor_proto(
        described.SerializeAsString());
    for (int i = 0; i < files[next]->dependency_count(); ++i) {
      const FileDescriptor* imported = files[next]->dependency(i);
      if (std::ranges::find(files, imported) == files.end())
        files.push_back(imported);
    }
  }
}

void ListServices(ServerReflectionResponse& response) {
  for (const char* name :
       {kBattleServiceName, kRunServiceName, kAccountServiceName,
        "grpc.health.v1.Health", "grpc.reflection.v1.ServerReflection",
        "grpc.reflection.v1alpha.ServerReflection"})
    response.mutable_list_services_response()->add_service()->set_name(name);
}

ServerReflectionResponse Reflect(const ServerReflectionRequest& request) {
  const auto& pool = *google::protobuf::DescriptorPool::generated_pool();
  ServerReflectionResponse response;
  response.set_valid_host(request.host());
  *response.mutable_original_request() = request;
  switch (request.message_request_case()) {
    case ServerReflectionRequest::kListServices:
      ListServices(response);
      break;
    case ServerReflectionRequest::kFileByFilename:
      DescribeFile(pool.FindFileByName(request.file_by_filename()), response);
      break;
    case ServerReflectionRequest::kFileContainingSymbol:
      DescribeFile(
          pool.FindFileContainingSymbol(request.file_containing_symbol()),
          response);
      break;
    // None of the served files declares an extension.
    case ServerReflectionRequest::kFileContainingExtension:
      Refuse(grpc::NOT_FOUND, "the extension was not found", response);
      break;
    case ServerReflectionRequest::kAllExtensionNumbersOfType:
      if (pool.FindMessageTypeByName(request.all_extension_numbers_of_type()) ==
          nullptr) {
        Refuse(grpc::NOT_FOUND, "the type was not found", response);
      } else {
        response.mutable_all_extension_numbers_response()->set_base_type_name(
            request.all_extension_numbers_of_type());
      }
      break;
    case ServerReflectionRequest::MESSAGE_REQUEST_NOT_SET:
      Refuse(grpc::UNIMPLEMENTED, "the request asks nothing that is known",
             response);
      break;
  }
  return response;
}

grpc::Status ServeReflection(ReflectionService* /*service*/,
                             grpc::ServerContext* /*call*/,
                             ReflectionStream* stream) {
  ServerReflectionRequest request;
  while (stream->Read(&request)) stream->Write(Reflect(request));
  return grpc::Status::OK;
}

}  // namespace

// A generated service registers its methods in the same way.
ReflectionService::ReflectionService() {
  for (const char* path :
       {"/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"}) {
    AddMethod(new grpc::internal::RpcServiceMethod(
        path, grpc::internal::RpcMethod::BIDI_STREAMING,
        new grpc::internal::BidiStreamingHandler<ReflectionService,
                                                 ServerReflectionRequest,
                                                 ServerReflectionResponse>(
            ServeReflection, this)));
  }
}

}  // namespace lanesim::server
