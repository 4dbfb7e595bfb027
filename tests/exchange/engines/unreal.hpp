/* Stands in for the parts of Unreal that the generated header uses. It is C++. */
#pragma once

#define USTRUCT(...)
#define UPROPERTY(...)
#define GENERATED_BODY()
#define PI 3.14
#define TEXT(x) x

using int32 = int;
using int64 = long long;
struct FName {};
struct FString {};
struct FTableRowBase {};
struct FColor {
  FColor(int r, int g, int b, int a);
};
template <typename T> struct TArray {};
